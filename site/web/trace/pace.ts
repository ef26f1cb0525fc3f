import { LONGEST_LAG } from "./frames";
import { countUpTo } from "./search";
import type { Trace } from "./trace";

// These are in seconds on the reader's clock.
/** A stretch in which nothing moves is skipped if it would last longer than this. */
const QUIET = 4;
const SKIP_TAKES = 0.8;
/** How long before the next move a skip ends. */
const LEAD_IN = 0.3;
const FOLLOWED_HOP = 0.45;
/** A run at its natural speed keeps the reader no longer than this. */
const LONGEST_SHOW = 420;

export const SPEEDS = [
  0.01, 0.1, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 2.75, 3, 5, 10, 30, 60, 300, 1800, 3600,
] as const;

export interface PaceOptions {
  readonly speed: number;
  /** The followed event, or 0. The clock slows for each of its hops, and hurries through its waits. */
  readonly event: number;
  readonly skip: boolean;
}

/** Says how fast the clock runs at each moment of a run. */
export class Pace {
  /** From `#times[i]`, the clock runs at `#rates[i]`. */
  readonly #times = [0];
  readonly #rates: number[];
  readonly #speed: number;

  constructor(trace: Trace, { speed, event, skip }: PaceOptions) {
    this.#speed = speed;
    this.#rates = [speed];
    if (event) this.#follow(trace, event, skip);
    else if (skip) this.#skipQuiet(trace);
  }

  /** Returns the moment that `seconds` of the reader's time lead to. */
  advance(time: number, seconds: number): number {
    for (let i = countUpTo(this.#times, time) - 1; ; i++) {
      const rate = this.#rates[i] as number;
      const until = this.#times[i + 1] ?? Infinity;
      if (time + seconds * rate <= until) return time + seconds * rate;
      seconds -= (until - time) / rate;
      time = until;
    }
  }

  skipping(time: number): boolean {
    return (this.#rates[countUpTo(this.#times, time) - 1] as number) > this.#speed;
  }

  /** How long the reader takes to get from 0 to `end`. */
  secondsTo(end: number): number {
    return this.#times.reduce((total, from, i) => {
      const span = Math.min(this.#times[i + 1] ?? end, end) - from;
      return total + Math.max(0, span) / (this.#rates[i] as number);
    }, 0);
  }

  #skipQuiet({ moves, log, end }: Trace): void {
    let busyUntil = 0;
    const busy = (from: number, to: number) => {
      if (from - busyUntil > QUIET * this.#speed) {
        this.#hurry(busyUntil + LONGEST_LAG * this.#speed, from - LEAD_IN * this.#speed);
      }
      busyUntil = Math.max(busyUntil, to);
    };
    // A skip also stops for each marked note, such as an alert in the middle of a long wait.
    const marks = log.filter((note) => note.mark).map((note) => note.time);
    let next = 0;
    const marksUpTo = (time: number) => {
      for (let mark = marks[next]; mark !== undefined && mark <= time; mark = marks[++next]) busy(mark, mark);
    };
    for (const move of moves) {
      if (!move.token || move.from === move.to) continue;
      marksUpTo(move.start);
      busy(move.start, move.end);
    }
    marksUpTo(end);
    busy(end, end);
  }

  #follow({ moves }: Trace, event: number, skip: boolean): void {
    const hops = moves.filter((move) => move.event === event && move.token && move.from !== move.to);
    const edges = [...new Set(hops.flatMap((hop) => [hop.start, hop.end]))].sort((a, b) => a - b);
    edges.forEach((from, i) => {
      const to = edges[i + 1];
      if (to === undefined) return;
      const spans = hops
        .filter((hop) => hop.start <= from && from < hop.end)
        .map((hop) => hop.due - hop.start);
      if (spans.length > 0) this.#run(from, to, Math.min(this.#speed, Math.min(...spans) / FOLLOWED_HOP));
      else if (skip && to - from > (QUIET / 2) * this.#speed) this.#hurry(from, to);
    });
  }

  #hurry(from: number, to: number): void {
    this.#run(from, to, (to - from) / SKIP_TAKES);
  }

  #run(from: number, to: number, rate: number): void {
    this.#times.push(from, to);
    this.#rates.push(rate, this.#speed);
  }
}

/** The least speed, from 1, at which the whole run can be watched in a few minutes. */
export function naturalSpeed(trace: Trace): number {
  const fits = (speed: number) =>
    new Pace(trace, { speed, event: 0, skip: true }).secondsTo(trace.end) <= LONGEST_SHOW;
  return SPEEDS.find((speed) => Number.isInteger(speed) && fits(speed)) ?? Math.max(...SPEEDS);
}
