import { el } from "../dom";
import { SPEEDS } from "../trace/pace";
import { tickStep } from "../trace/time";
import { narrowScreen, openDialog } from "./controls";
import { stepToHappening, stepToMark } from "./moments";
import { pickScenario } from "./picker";
import type { Player } from "./player";
import { ZOOM_STEP } from "./stage-tools";
import type { Stages } from "./stages";
import { turnTour } from "./tour";
import { openTranscript } from "./transcript";

type Way = 1 | -1;

interface Shortcut {
  /** As `KeyboardEvent.key` spells them. Of two, the first goes back and the second goes on. */
  readonly keys: readonly string[];
  readonly does: string;
  run(player: Player, way: Way, stages: Stages): void;
}

const SHORTCUTS: readonly Shortcut[] = [
  { keys: [" "], does: "Play or pause", run: (player) => player.clock.toggle() },
  {
    keys: ["ArrowLeft", "ArrowRight"],
    does: "Back or on in time. In the tour, the previous or next step",
    run: nudge,
  },
  { keys: [",", "."], does: "The previous or next thing that happens", run: stepToHappening },
  { keys: ["[", "]"], does: "The previous or next mark of the timeline", run: stepToMark },
  {
    keys: ["Home", "End"],
    does: "The start or the end",
    run: (player, way) => player.seek(way > 0 ? Infinity : 0),
  },
  { keys: ["<", ">"], does: "Slower or faster", run: changeSpeed },
  { keys: ["-", "+"], does: "Zoom out or in", run: (_, way, stages) => stages.zoomBy(ZOOM_STEP ** way) },
  { keys: ["0"], does: "Fit the diagram", run: (_, __, stages) => stages.focus([]) },
  { keys: ["/"], does: "Choose a scenario", run: pickScenario },
  { keys: ["t"], does: "Read the transcript", run: openTranscript },
  { keys: ["Escape"], does: "Close the card, stop following, or leave the tour", run: backOut },
  { keys: ["?"], does: "This list", run: openKeyHelp },
];

const KEY_NAMES: Readonly<Record<string, string>> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  t: "T",
};

function nudge(player: Player, way: Way): void {
  if (player.state.step) turnTour(player, way);
  else player.seek(player.clock.time + way * tickStep(player.clock.end, 120));
}

function changeSpeed(player: Player, way: Way): void {
  const speed =
    way > 0 ? SPEEDS.find((each) => each > player.speed) : SPEEDS.findLast((each) => each < player.speed);
  if (speed) player.go({ speed }, { replace: true });
}

function backOut(player: Player): void {
  const { pin, event, step, panel } = player.state;
  if (pin) player.go({ pin: null });
  else if (narrowScreen.matches && panel && panel !== "0") player.go({ panel: null }, { replace: true });
  else if (event) player.go({ event: 0 });
  else if (step) player.tour(0);
}

export function openKeyHelp(): void {
  const rows = SHORTCUTS.map(({ keys, does }) =>
    el(
      "tr",
      {},
      el(
        "th",
        { scope: "row" },
        keys.flatMap((key) => [el("kbd", {}, KEY_NAMES[key] ?? key), " "]),
      ),
      el("td", {}, does),
    ),
  );
  openDialog("Keyboard shortcuts", "key-help", el("table", {}, el("tbody", {}, rows)));
}

export function watchKeys(player: Player, stages: Stages): void {
  // After a click, Space must pause and not press the same button again. After Tab, it must press it.
  let cameByPointer = false;
  addEventListener("pointerdown", () => {
    cameByPointer = true;
  });
  addEventListener("keydown", (event) => {
    const target = event.target as Element;
    const key = event.key === "=" ? "+" : event.key === "T" ? "t" : event.key;
    if (key === "Tab") cameByPointer = false;
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(key));
    if (!shortcut || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest("dialog") || (key !== "Escape" && ownsKey(target, key, cameByPointer))) return;
    event.preventDefault();
    shortcut.run(player, shortcut.keys.indexOf(key) === 1 ? 1 : -1, stages);
  });
}

function ownsKey(target: Element, key: string, cameByPointer: boolean): boolean {
  if (target.matches("input[type=range]")) return /^(Arrow|Home|End)/.test(key);
  if (target.matches("button, summary, input[type=checkbox]")) return key === " " && !cameByPointer;
  return target.matches("input, select, textarea");
}
