import { el } from "../dom";

/** Brings each playback to life when it first comes into view. Until then it is its still figure. */
export function mountPlaybacksInView(): void {
  const observer = new IntersectionObserver((entries) => {
    for (const { isIntersecting, target } of entries) {
      if (!isIntersecting) continue;
      observer.unobserve(target);
      void mount(target as HTMLElement);
    }
  });
  for (const figure of document.querySelectorAll("figure[data-trace]")) observer.observe(figure);
}

async function mount(figure: HTMLElement): Promise<void> {
  try {
    const { mountPlayback } = await import("../playback/mount");
    await mountPlayback(figure);
  } catch {
    figure.append(
      el(
        "p",
        { class: "notice warn", role: "status" },
        "The replay did not load. Reload the page to try again.",
      ),
    );
  }
}
