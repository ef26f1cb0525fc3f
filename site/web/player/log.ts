import { el } from "../dom";
import { foldLog, type Repeats } from "../trace/log";
import { countWhile } from "../trace/search";
import { formatClock } from "../trace/time";
import type { Note } from "../trace/trace";
import { setText, textButton } from "./controls";
import type { Player } from "./player";
import type { Run } from "./runs";
import type { Section } from "./side-panel";
import { whenChanged } from "./signal";

const PAGE = 50;
const MOST_EVENTS_A_LINE = 60;

interface Line {
  readonly element: HTMLElement;
  show(time: number): void;
}

/** The event log up to the playhead, the newest line first. */
export function logSection(player: Player): Section {
  const list = el("ol", { class: "log" });
  const hint = el("p", { class: "hint" });
  let room = PAGE;
  let folded: Repeats[] = [];
  let lines = new Map<Repeats, Line>();
  const showEarlier = () => {
    room += PAGE * 4;
    if (player.run) show(player.run, player.clock.time);
  };
  const earlier = textButton("Show earlier lines", showEarlier, "quiet");

  const read = whenChanged(({ trace }: Run) => {
    folded = foldLog(trace);
  });
  const fill = whenChanged(({ trace }: Run, count: number, most: number) => {
    const shown = folded.slice(Math.max(0, count - most), count);
    const kept = new Map(shown.map((notes) => [notes, lines.get(notes) ?? line(notes, trace.end, player)]));
    // Lines that stay are not touched, so that a click or the focus on one is not lost.
    for (const [notes, { element }] of lines) if (!kept.has(notes)) element.remove();
    let below: HTMLElement | null = null;
    for (const { element } of kept.values()) {
      if (!element.isConnected) list.insertBefore(element, below);
      below = element;
    }
    lines = kept;
    earlier.hidden = count <= most;
  });
  const show = (run: Run, time: number) => {
    read(run);
    const count = countWhile(folded, ([first]) => first.time <= time);
    fill(run, count, room);
    for (const shown of lines.values()) shown.show(time);
    setText(hint, count === 0 ? "Nothing has been logged yet." : player.rival ? "This is the log of A." : "");
  };
  return { element: el("div", { class: "panel-section" }, hint, list, earlier), show };
}

function line(notes: Repeats, span: number, player: Player): Line {
  const [first] = notes;
  const follower = ({ event, time }: Note) =>
    el(
      "button",
      {
        type: "button",
        class: "log-event",
        "aria-label": `Follow event ${event}`,
        onclick: () => player.follow(event, { time, play: false }),
      },
      `#${event}`,
    );
  const element = el(
    "li",
    { class: `level-${first.level}` },
    el(
      "button",
      { type: "button", class: "log-line", onclick: () => player.stopAt(first.time) },
      el("span", { class: "moment" }, formatClock(first.time, span)),
      el("span", {}, first.text),
    ),
  );
  if (notes.length === 1) {
    if (first.event) element.append(follower(first));
    return { element, show() {} };
  }

  const repeats = (time: number) => countWhile(notes, (note) => note.time <= time);
  if (!first.event) {
    const count = element.appendChild(el("span", { class: "log-count" }));
    return { element, show: (time) => setText(count, `${repeats(time)}×`) };
  }

  const events = el("div", { class: "log-events", hidden: true });
  const counter = el("button", { type: "button", class: "log-event", title: "List these events" });
  let happened = 0;
  const update = whenChanged((count: number, open: boolean) => {
    happened = count;
    counter.textContent = `${count}×`;
    counter.ariaExpanded = String(open);
    const distinct = open ? new Map(notes.slice(0, count).map((note) => [note.event, note])).values() : [];
    events.append(...[...distinct].slice(events.childElementCount, MOST_EVENTS_A_LINE).map(follower));
  });
  counter.addEventListener("click", () => {
    events.hidden = !events.hidden;
    events.replaceChildren();
    update(happened, !events.hidden);
  });
  element.append(counter, events);
  return {
    element,
    show: (time) => update(repeats(time), !events.hidden),
  };
}
