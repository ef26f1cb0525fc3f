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

/** A wide screen always has the log under the other tabs. On a narrow one the panel is a sheet, and starts closed. */
function openTab({ panel, vs }: State): Tab | null {
  if (panel === "0") return null;
  if (narrowScreen.matches) return panel;
  return panel && panel !== "log" ? panel : vs ? "compare" : "counters";
}

export function togglePanel(player: Player): void {
  player.go(
    { panel: openTab(player.state) ? "0" : narrowScreen.matches ? "counters" : null },
    { replace: true },
  );
}

export function createSidePanel(player: Player, sections: Readonly<Record<Tab, Section>>): HTMLElement {
  const items = TABS.map((tab) => {
    const choose = () => {
      const again = narrowScreen.matches && openTab(player.state) === tab;
      player.go(again ? { panel: null } : { panel: tab, ...(narrowScreen.matches && { pin: null }) }, {
        replace: true,
      });
    };
    const label = tab === "log" ? "Event log" : sentenceCase(tab);
    const button = el(
      "button",
      {
        type: "button",
        class: tab === "log" ? "side-tab narrow-only" : "side-tab",
        "aria-controls": `panel-${tab}`,
        onclick: choose,
      },
      sentenceCase(tab),
    );
    const attributes = {
      id: `panel-${tab}`,
      class: `side-section side-${tab}`,
      "aria-label": label,
      tabindex: 0,
      hidden: true,
    };
    return { tab, button, body: el("section", attributes, sections[tab].element) };
  });
  const element = el(
    "aside",
    { class: "side-panel", "aria-label": "Details" },
    el(
      "div",
      { class: "side-tabs" },
      items.map(({ button }) => button),
    ),
    items.map(({ body }) => body),
  );

  const fill = () => {
    const { run, clock } = player;
    for (const { tab, body } of items) if (run && !body.hidden) sections[tab].show(run, clock.time);
  };
  const arrange = () => {
    // A narrow screen has room for one sheet, and the card of a part comes first.
    const open = narrowScreen.matches && player.state.pin ? null : openTab(player.state);
    element.classList.toggle("is-open", open !== null);
    for (const { tab, button, body } of items) {
      button.ariaExpanded = String(tab === open);
      body.hidden = !(tab === open || (tab === "log" && open && !narrowScreen.matches));
    }
    fill();
  };
  player.changed.listen(arrange);
  narrowScreen.addEventListener("change", arrange);
  player.clock.read.listen(fill);
  return element;
}
