import { Pace } from "./pace";
import { formatSpan, parseTime, TICK_STEPS, tickStep } from "./time";
import type { Trace } from "./trace";

/** A run is drawn to scale unless it is this long, and skipping leaves less than this share of it to watch. */
const SHORTEST_BENT = 600;
const MOST_WATCHED = 0.4;
/** The share of the line that goes by the clock, so that a long wait still looks long. */
const TO_SCALE = 0.3;
/** A moment is round if it is at most this many times a round step. */
const MOST_STEPS = 24;
const HALVINGS = 48;

/** Places the moments of a run on the timeline. In a run of long waits, what happens between them gets more room. */
export class Ruler {
  readonly end: number;
  readonly #pace: Pace | undefined;

  /** Without `bend`, every run is drawn to scale. */
  constructor(traces: readonly Trace[], bend: boolean) {
    this.end = Math.max(0, ...traces.map(({ end }) => end));
    if (!bend || this.end < SHORTEST_BENT) return;
    const pace = new Pace(traces, { speed: 1, event: 0, skip: true });
    if (pace.secondsTo(this.end) < this.end * MOST_WATCHED) this.#pace = pace;
  }

  get bent(): boolean {
    return this.#pace !== undefined;
  }

  /** From 0 at the start to 1 at the end. */
  share(time: number): number {
    const within = Math.min(time, this.end);
    const even = within / (this.end || 1);
    if (!this.#pace) return even;
    return TO_SCALE * even + ((1 - TO_SCALE) * this.#pace.secondsTo(within)) / this.#pace.secondsTo(this.end);
  }

  timeAt(share: number): number {
    if (!this.#pace || share <= 0 || share >= 1) return Math.max(0, Math.min(share, 1)) * this.end;
    let [low, high] = [0, this.end];
    for (let i = 0; i < HALVINGS; i++) {
      const middle = (low + high) / 2;
      if (this.share(middle) < share) low = middle;
      else high = middle;
    }
    return high;
  }

  /** Round moments, about `gap` of the line apart, with `margin` free at the end for the last one's label. */
  ticks(gap: number, margin: number): number[] {
    if (this.end === 0) return [];
    if (this.#pace) return [0, ...this.#ticksWithin(gap, 1 - margin, gap)];
    const step = tickStep(this.end, Math.max(2, 1 / gap));
    return Array.from({ length: Math.floor((this.end * (1 - margin)) / step) + 1 }, (_, i) => i * step);
  }

  /** Takes the roundest moment of a stretch, and then fills the room on each side of it. */
  #ticksWithin(from: number, to: number, gap: number): number[] {
    if (from > to) return [];
    const [first, last] = [this.timeAt(from), this.timeAt(to)];
    const time = TICK_STEPS.filter((step) => step * MOST_STEPS >= first)
      .map((step) => Math.ceil(first / step) * step)
      .findLast((each) => each <= last);
    // A label has two units, which cannot name a second on the third day.
    if (!time || parseTime(formatSpan(time)) !== time) return [];
    const at = this.share(time);
    return [...this.#ticksWithin(from, at - gap, gap), time, ...this.#ticksWithin(at + gap, to, gap)];
  }
}
