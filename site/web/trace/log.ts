// The event log, made short enough to read.

import type { Ruler } from "./ruler";
import type { Note, Trace } from "./trace";

/** Notes that are shown as one. The first stands for them all. */
export type Repeats = readonly [Note, ...Note[]];

const SHORTEST_FOLD = 5;
const FOLDS_IN_A_RUN = 60;

/** The lines of the log. What several events, or queries, suffer at about the same time is one line, where it first happens. */
export function foldLog({ log, end }: Trace): Repeats[] {
  const span = Math.max(SHORTEST_FOLD, end / FOLDS_IN_A_RUN);
  return fold(
    log,
    (note) => `${note.event > 0} ${note.text}`,
    (note, [first]) =>
      (note.event > 0 || (note.level === "warning" && !note.mark)) && note.time - first.time < span,
  );
}

/** Marks that a fault causes, many at a time. The others are each a thing that was done. */
const EFFECTS = ["deadLetter", "loss", "alert"];

/** The marks of a timeline on which moments less than `gap` of it apart look like one. A stream of effects is one mark. */
export function marksOf(notes: readonly Note[], ruler: Ruler, gap: number): Repeats[] {
  return fold(
    notes.filter((note) => note.mark).sort((a, b) => a.time - b.time),
    (note) => note.mark,
    (note, group) => {
      const before = group.at(EFFECTS.includes(note.mark) ? -1 : 0) as Note;
      return ruler.share(note.time) - ruler.share(before.time) < gap;
    },
  );
}

function fold(
  notes: readonly Note[],
  kindOf: (note: Note) => string,
  joins: (note: Note, group: Repeats) => boolean,
): Repeats[] {
  const groups: Repeats[] = [];
  const latest = new Map<string, [Note, ...Note[]]>();
  for (const note of notes) {
    let group = latest.get(kindOf(note));
    if (group && joins(note, group)) {
      group.push(note);
      continue;
    }
    group = [note];
    groups.push(group);
    latest.set(kindOf(note), group);
  }
  return groups;
}
