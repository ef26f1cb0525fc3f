import { el } from "../dom";
import { narrowScreen } from "./controls";
import { sentenceCase } from "./format";
import type { Player } from "./player";
import type { Run } from "./runs";
import { type State, TABS, type Tab } from "./state";

/** What a tab holds. It is brought up to date only while it can be seen. */
export interface Section {
  readonly element: HTMLElement;
  show(run: Run, time: number): void;
}

/** The card of a part lies over the tabs, and the history of a followed event takes the place of the events. */
type Sheet = Tab | "card" | "history";

/** These need the whole height of the panel. */
const TALL: readonly Sheet[] = ["card", "history", "compare"];

const LABELS: Readonly<Partial<Record<Sheet, string>>> = {
  log: "Event log",
  card: "Selected part",
  history: "Followed event",
};

/** On a narrow screen the panel is a sheet, and starts closed. */
function openTab({ panel, vs, event }: State): Tab | null {
  if (panel === "0") return null;
  if (!panel && event) return "events";
  if (narrowScreen.matches) return panel;
  return panel && panel !== "log" ? panel : vs ? "compare" : "counters";
}

function openSheet(state: State): Sheet | null {
  const tab = openTab(state);
  return state.pin ? "card" : tab === "events" && state.event ? "history" : tab;
}

export function togglePanel(player: Player): void {
  player.go({ panel: openSheet(player.state) ? "0" : null, pin: null }, { replace: true });
}

export function createSidePanel(player: Player, sections: Readonly<Record<Sheet, Section>>): HTMLElement {
  const tabs = TABS.map((tab) => {
    const choose = () => {
      const { state } = player;
      const again = narrowScreen.matches && !state.pin && openTab(state) === tab;
      player.go({ panel: !again ? tab : state.event ? "0" : null, pin: null }, { replace: true });
    };
    const button = tabButton(tab, sentenceCase(tab), choose);
    button.classList.toggle("narrow-only", tab === "log");
    return { tab, button };
  });
  // A wide screen has room for a second section, in which the effect of a control can be watched.
  let watched: Tab = "log";
  const lowerTabs = (["log", "counters"] as const).map((tab) => {
    const choose = () => {
      watched = tab;
      arrange();
    };
    return { tab, button: tabButton(tab, tab === "log" ? "Event log" : "Watch counters", choose) };
  });
  const bar = (look: string, items: typeof tabs) =>
    el(
      "div",
      { class: look },
      items.map(({ button }) => button),
    );
  const lowerBar = bar("side-tabs is-lower", lowerTabs);
  const bodies = (Object.keys(sections) as Sheet[]).map((sheet) => {
    const attributes = {
      id: `panel-${sheet}`,
      class: `side-section side-${sheet}`,
      "aria-label": LABELS[sheet] ?? sentenceCase(sheet),
      tabindex: 0,
      hidden: true,
    };
    return { sheet, body: el("section", attributes, sections[sheet].element) };
  });
  const element = el(
    "aside",
    { class: "side-panel", "aria-label": "Details" },
    bar("side-tabs", tabs),
    bodies.map(({ body }) => body),
  );
  bodies.find(({ sheet }) => sheet === "log")?.body.before(lowerBar);

  const fill = () => {
    const { run, clock } = player;
    for (const { sheet, body } of bodies) if (run && !body.hidden) sections[sheet].show(run, clock.time);
  };
  const arrange = () => {
    const { state } = player;
    const upper = openSheet(state);
    const whole = narrowScreen.matches || !upper || TALL.includes(upper);
    const lower = whole ? null : upper === "counters" ? "log" : watched;
    element.classList.toggle("is-open", upper !== null);
    element.classList.toggle("is-wide", openSheet({ ...state, pin: null }) === "history");
    lowerBar.hidden = !lower;
    for (const { tab, button } of tabs) button.ariaExpanded = String(!state.pin && tab === openTab(state));
    for (const { tab, button } of lowerTabs) {
      button.ariaExpanded = String(tab === lower);
      button.hidden = tab === upper;
    }
    for (const { sheet, body } of bodies) {
      body.hidden = sheet !== upper && sheet !== lower;
      body.classList.toggle("is-lower", sheet === lower);
    }
    fill();
  };
  player.changed.listen(arrange);
  narrowScreen.addEventListener("change", arrange);
  player.clock.read.listen(fill);
  return element;
}

function tabButton(tab: Tab, label: string, onclick: () => void): HTMLButtonElement {
  return el("button", { type: "button", class: "side-tab", "aria-controls": `panel-${tab}`, onclick }, label);
}
