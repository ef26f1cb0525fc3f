import { countUpTo } from "./search";

/** A gap longer than this many usual gaps is drawn as if it were that long. */
const LONGEST_GAP = 12;

/** Places moments on a line on which a hop of 2 ms and a wait of an hour can both be seen. */
export class Axis {
  /** Whether any gap is drawn shorter than it is. */
  readonly shortened: boolean;
  readonly #times: number[];
  readonly #offsets = [0];

  constructor(moments: Iterable<number>) {
    this.#times = [...new Set(moments)].sort((a, b) => a - b);
    const gaps = this.#times.slice(1).map((time, i) => time - (this.#times[i] as number));
    // From the lower quartile, since a retry ladder has as many waits as hops.
    const longest = (gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 4)] ?? 0) * LONGEST_GAP;
    this.shortened = gaps.some((gap) => gap > longest);
    let offset = 0;
    for (const gap of gaps) {
      // Past the limit a gap still grows, slowly, so that a longer wait always looks longer.
      offset += gap > longest ? longest * (1 + Math.log10(gap / longest) / 2) : gap;
      this.#offsets.push(offset);
    }
  }

  /** From 0 at the first moment to 1 at the last. */
  share(time: number): number {
    const i = countUpTo(this.#times, time) - 1;
    const [from, to] = [this.#times[i], this.#times[i + 1]];
    if (from === undefined) return 0;
    if (to === undefined) return 1;
    const [start, end] = [this.#offsets[i] as number, this.#offsets[i + 1] as number];
    return (start + ((end - start) * (time - from)) / (to - from)) / (this.#offsets.at(-1) as number);
  }
}
