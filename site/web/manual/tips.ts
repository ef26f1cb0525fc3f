import { el } from "../dom";

const margin = 8;

/** Explains terms, claims and sources in place, on hover, focus or tap. Each is also a plain link. */
export function setUpTips(): void {
  const tip = el("div", { id: "markTip", class: "tip panel", role: "tooltip", hidden: true });
  document.body.append(tip);
  let owner: HTMLElement | undefined;
  let closing = 0;
  let byTouch = false;

  const hide = () => {
    tip.hidden = true;
    owner?.removeAttribute("aria-describedby");
    owner = undefined;
  };
  const show = (mark: HTMLElement) => {
    hide();
    owner = mark;
    const { tipTitle = "", tip: text = "" } = mark.dataset;
    tip.replaceChildren(el("strong", {}, tipTitle), el("p", {}, text));
    const href = mark.getAttribute("href");
    if (byTouch && href) tip.append(el("a", { href }, onwardLabel(mark)));
    tip.hidden = false;
    mark.setAttribute("aria-describedby", tip.id);
    position(tip, mark);
  };
  const markOf = (event: Event) =>
    event.target instanceof Element ? event.target.closest<HTMLElement>(".prose [data-tip-title]") : null;

  document.addEventListener("pointerover", (event) => {
    byTouch = event.pointerType === "touch";
    clearTimeout(closing);
    if (byTouch || tip.contains(event.target as Node)) return;
    const mark = markOf(event);
    if (mark && event.buttons === 0) show(mark);
    // The delay lets the pointer cross the gap to the tip.
    else closing = setTimeout(hide, 200);
  });
  document.addEventListener("focusin", (event) => {
    const mark = markOf(event);
    if (mark?.matches(":focus-visible")) show(mark);
    else if (!mark && !tip.contains(event.target as Node)) hide();
  });
  document.addEventListener("click", (event) => {
    const mark = markOf(event);
    // A finger cannot hover, so its first tap explains and the second follows the link.
    if (!mark || !byTouch || event.detail === 0 || mark === owner) return hide();
    event.preventDefault();
    show(mark);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hide();
  });
}

function onwardLabel(mark: HTMLElement): string {
  if (mark.matches(".term")) return "Open the glossary";
  return mark.matches(".claim") ? "Open the scenario" : "Open the source";
}

function position(tip: HTMLElement, mark: HTMLElement): void {
  const at = mark.getClientRects()[0] ?? mark.getBoundingClientRect();
  tip.style.left = "0";
  const { offsetWidth: width, offsetHeight: height } = tip;
  const furthest = document.documentElement.clientWidth - width - margin;
  const left = Math.max(margin, Math.min(at.left + at.width / 2 - width / 2, furthest));
  const fitsBelow = at.bottom + height + 2 * margin < innerHeight;
  tip.style.left = `${left + scrollX}px`;
  tip.style.top = `${(fitsBelow ? at.bottom + margin : at.top - height - margin) + scrollY}px`;
}
