import { el, required } from "../dom";
import { firstDifference } from "../live/script";
import { formatClock } from "../trace/time";
import { numberOf, pairsOf, tourOf } from "./catalog";
import { compareWith } from "./compare";
import { textButton } from "./controls";
import { entryName, runName, unbroken } from "./format";
import type { Player } from "./player";
import type { Run } from "./runs";
import { whenChanged } from "./signal";
import { entryOf, INITIAL } from "./state";

const MOST_PAIRS = 2;

/** The sentence that says what the reader is looking at. Until they choose a run, it is the site's welcome. */
export function createCaption(player: Player): HTMLElement {
  const welcome = required(".welcome");
  const siteTitle = document.title;
  const about = el("div", { class: "caption-run", hidden: true });
  const tourLink = welcome.querySelector("[data-tour]");
  tourLink?.addEventListener("click", (event) => {
    event.preventDefault();
    player.tour(1);
  });

  const describe = whenChanged((run: Run, vs: string | null, touring: boolean) => {
    const live = run.script !== run.entry.script;
    about.replaceChildren(
      ...(live ? liveCaption(player, run, vs) : touring ? [] : recordedCaption(player, run, vs)),
    );
    about.classList.toggle("is-live", live);
    about.classList.toggle("is-comparing", vs !== null);
  });
  player.changed.listen(() => {
    const { run, state, catalog, busy } = player;
    if (!run || busy) return;
    const untouched =
      !state.scenario && !state.step && !state.vs && run.script === entryOf(catalog, INITIAL)?.script;
    const atHome = untouched && location.pathname === "/";
    describe(run, state.vs, state.step > 0);
    welcome.hidden = !atHome;
    about.hidden = atHome || about.childElementCount === 0;
    const steps = tourOf(catalog, run.system.name).length;
    const name = state.step ? `Tour ${state.step} of ${steps}: ${run.entry.title}` : runName(run);
    document.title = untouched ? siteTitle : `${name} · ${siteTitle}`;
  });
  return el("div", { class: "caption" }, welcome, about);
}

function recordedCaption(player: Player, { entry }: Run, vs: string | null): HTMLElement[] {
  const pairs = vs ? [] : pairsOf(player.catalog, entry);
  const buttons = pairs.slice(0, MOST_PAIRS).map((pair) => {
    const sameSystem = pair.script.system === entry.script.system;
    const button = textButton(
      `Compare with ${(sameSystem && numberOf(pair)) || pair.id}`,
      () => compareWith(player, pair),
      "wide-only",
    );
    button.title = entryName(pair);
    return button;
  });
  const stop =
    vs !== null && textButton("Stop comparing", () => player.go({ vs: null, panel: null }), "wide-only");
  const results =
    entry.page &&
    el(
      "a",
      { class: "button quiet wide-only", href: entry.page },
      entry.id.startsWith("tour/") ? "Manual" : "Results",
    );
  return [
    el("p", { class: "caption-text" }, unbroken(entry.summary ?? entry.title)),
    el("div", { class: "button-row" }, buttons, stop, results),
  ];
}

function liveCaption(player: Player, { entry, script, trace }: Run, vs: string | null): HTMLElement[] {
  const from = firstDifference(script, entry.script);
  const sentence =
    script.seed !== entry.script.seed
      ? `This is seed ${script.seed}, simulated in your browser. The recording has seed ${entry.script.seed}.`
      : from > 0
        ? `You forked this run at ${formatClock(from, trace.end)}. The past is the recording’s; the future is yours.`
        : "This run is yours from the start, simulated in your browser.";
  const back = () => player.go({ fork: null, seed: null, vs: vs === entry.id ? null : vs, event: 0 });
  return [
    el(
      "p",
      { class: "caption-text", role: "status" },
      el("span", { class: "badge accent" }, "Live"),
      " ",
      sentence,
    ),
    el(
      "div",
      { class: "button-row" },
      vs !== entry.id && textButton("Compare with the recording", () => compareWith(player, entry)),
      textButton("Back to the recording", back, "quiet"),
    ),
  ];
}
