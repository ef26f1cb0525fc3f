import type { Place } from "../player/stage";
import type { RecordedMove, Trace, Variable } from "./trace";

/** Returns the first moment at which two runs move or count differently, or null if they never do. */
export function firstParting(a: Trace, b: Trace): number | null {
  let first = movesPart(a.moves, b.moves);
  for (const [name, metric] of a.metrics) {
    const other = b.metrics.get(name);
    if (other) first = Math.min(first, valuesPart(metric, other), valuesPart(other, metric));
  }
  return first === Infinity ? null : first;
}

function movesPart(a: readonly RecordedMove[], b: readonly RecordedMove[]): number {
  let first = Infinity;
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    const one = a[i];
    const other = b[i];
    if (!one || !other || !sameMove(one, other)) {
      return Math.min(first, one?.start ?? Infinity, other?.start ?? Infinity);
    }
    if (one.end !== other.end) first = Math.min(first, one.end, other.end);
  }
  return first;
}

function sameMove(a: RecordedMove, b: RecordedMove): boolean {
  const same = a.start === b.start && a.due === b.due && a.event === b.event && a.step === b.step;
  return same && a.token === b.token && samePlace(a.from, b.from) && samePlace(a.to, b.to);
}

function samePlace(a: Place, b: Place): boolean {
  return a.part === b.part && a.member === b.member;
}

function valuesPart(a: Variable, b: Variable): number {
  return a.times.find((time) => a.at(time) !== b.at(time)) ?? Infinity;
}
