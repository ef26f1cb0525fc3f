import { required } from "../dom";

/** Marks the section being read in the contents rail, and names it in the bar that a phone has instead. */
export function followScroll(): void {
  const rail = document.querySelector<HTMLElement>("#manualRail");
  if (!rail) return;
  const place = required("#railPlace");
  const chapterTitle = place.textContent;
  const stops = [...rail.querySelectorAll<HTMLAnchorElement>('a[href^="#"]')].map((link) => ({
    link,
    section: required(`[id="${link.hash.slice(1)}"]`),
  }));
  let current: HTMLAnchorElement | undefined;

  const update = () => {
    const link = stopBeingRead(stops)?.link;
    if (link === current) return;
    current?.removeAttribute("aria-current");
    link?.setAttribute("aria-current", "location");
    place.textContent = link?.textContent ?? chapterTitle;
    current = link;
    reveal(rail, link);
  };
  addEventListener("scroll", update, { passive: true });
  addEventListener("hashchange", update);
  reveal(rail, rail.querySelector('[aria-current="page"]'));
  update();

  rail.addEventListener("toggle", () => reveal(rail, current));
  rail.addEventListener("click", (event) => {
    if ((event.target as Element).closest("a") && rail.matches(":popover-open")) rail.hidePopover();
  });
}

function stopBeingRead<Stop extends { section: HTMLElement }>(stops: Stop[]): Stop | undefined {
  const root = document.documentElement;
  const shown = stops.filter(({ section }) => section.offsetParent !== null);
  const top = (stop: Stop) => stop.section.getBoundingClientRect().top;
  // The last sections of a page can never reach its top.
  if (scrollY > 0 && scrollY + innerHeight >= root.scrollHeight - 2) {
    return shown.find((stop) => stop.section.matches(":target") && top(stop) >= 0) ?? shown.at(-1);
  }
  const readingLine = Number.parseFloat(getComputedStyle(root).scrollPaddingTop) + 48;
  return shown.findLast((stop) => top(stop) <= readingLine);
}

/** scrollIntoView would move the page too. */
function reveal(rail: HTMLElement, link: Element | null | undefined): void {
  if (!link) return;
  const frame = rail.getBoundingClientRect();
  const { top, bottom } = link.getBoundingClientRect();
  if (top < frame.top + 48 || bottom > frame.bottom - 48)
    rail.scrollTop += top - frame.top - frame.height / 3;
}
