import { el } from "../dom";
import { countWhile } from "../trace/search";
import { formatClock } from "../trace/time";
import type { Note } from "../trace/trace";
import { textButton } from "./controls";
import type { Player } from "./player";
import type { Run } from "./runs";
import type { Section } from "./side-panel";
import { whenChanged } from "./signal";

const PAGE = 50;

/** The event log up to the playhead, the newest line first. */
export function logSection(player: Player): Section {
  const list = el("ol", { class: "log" });
  const empty = el("p", { class: "hint" }, "Nothing has been logged yet.");
  let room = PAGE;
  let lines = new Map<Note, HTMLElement>();
  const earlier = textButton(
    "Show earlier lines",
    () => {
      room += PAGE * 4;
      if (player.run) section.show(player.run, player.clock.time);
    },
    "quiet",
  );

  const line = (note: Note, span: number) =>
    el(
      "li",
      { class: `level-${note.level}` },
      el(
        "button",
        { type: "button", class: "log-line", onclick: () => player.stopAt(note.time) },
        el("span", { class: "moment" }, formatClock(note.time, span)),
        el("span", {}, note.text),
      ),
      note.event > 0 &&
        el(
          "button",
          {
            type: "button",
            class: "log-event",
            "aria-label": `Follow event ${note.event}`,
            onclick: () => player.go({ event: note.event }, { time: note.time, play: false }),
          },
          `#${note.event}`,
        ),
    );
  const fill = whenChanged(({ trace }: Run, count: number, most: number) => {
    const notes = trace.log.slice(Math.max(0, count - most), count);
    const kept = new Map(notes.map((note) => [note, lines.get(note) ?? line(note, trace.end)]));
    // Lines that stay are not touched, so that a click or the focus on one is not lost.
    for (const [note, item] of lines) if (!kept.has(note)) item.remove();
    let below: HTMLElement | null = null;
    for (const item of kept.values()) {
      if (!item.isConnected) list.insertBefore(item, below);
      below = item;
    }
    lines = kept;
    empty.hidden = count > 0;
    earlier.hidden = count <= most;
  });
  const section: Section = {
    element: el(
      "div",
      { class: "panel-section" },
      el("h3", { class: "eyebrow" }, "Event log"),
      empty,
      list,
      earlier,
    ),
    show: (run, time) =>
      fill(
        run,
        countWhile(run.trace.log, (note) => note.time <= time),
        room,
      ),
  };
  return section;
}
