// The string work under anchor.ts.
import search from "approx-string-match";

export interface Span {
  start: number;
  end: number;
}

/** A number that stands alone. Those in e1-b2 and us-east-1 are parts of names. */
const NUMBER = /(?<![\p{L}\p{N}-])\d+(?:[.,]\d+)*/gu;

/** A text with each number as "#", since a rebuild may change any of them. */
export class Masked {
  readonly text: string;
  /** For each offset in `text`, and its end, the offset in the original. */
  readonly #origins: number[] = [];

  constructor(readonly original: string) {
    let next = 0;
    this.text = original.replace(NUMBER, (digits: string, at: number) => {
      while (next <= at) this.#origins.push(next++);
      next = at + digits.length;
      return "#";
    });
    while (next <= original.length) this.#origins.push(next++);
  }

  toOriginal({ start, end }: Span): Span {
    return { start: this.#origins[start] ?? 0, end: this.#origins[end] ?? 0 };
  }

  /** A span that cuts a number grows to hold all of it. */
  fromOriginal({ start, end }: Span): Span {
    return {
      start: this.#origins.findLastIndex((origin) => origin <= start),
      end: this.#origins.findIndex((origin) => origin >= end),
    };
  }
}

/** Each search gives only the closest matches, so this many go on to the next closest. */
const ROUNDS = 6;

/** Finds the places that are within `maxErrors` edits of a pattern. They may overlap. */
export function findSimilar(text: string, pattern: string, maxErrors: number): (Span & { errors: number })[] {
  const found = [];
  const rest = text.split("");
  for (let round = 0; round < ROUNDS; round++) {
    const matches = search(rest.join(""), pattern, maxErrors);
    if (matches.length === 0) break;
    found.push(...matches);
    for (const { start, end } of matches) rest.fill("\0", start, end);
  }
  return found;
}

/**
 * The fewest edits that turn `pattern` into a beginning of `text`. It follows diagonals of the edit
 * table (Ukkonen), so a near match is cheap: a table of results has hundreds of those.
 */
export function editsToStart(pattern: string, text: string): number {
  // At `middle + shift`: how much of the pattern can be used up with the text that far ahead of it.
  const middle = pattern.length + 1;
  const reach = new Int32Array(2 * middle + 1).fill(-1);
  for (let edits = 0; ; edits++) {
    let left = -1;
    for (let shift = -edits; shift <= edits; shift++) {
      const here = reach[middle + shift] as number;
      let at = Math.max(left, here + 1, (reach[middle + shift + 1] as number) + 1, -shift);
      while (at < pattern.length && pattern.charCodeAt(at) === text.charCodeAt(at + shift)) at++;
      if (at >= pattern.length) return edits;
      reach[middle + shift] = at;
      left = here;
    }
  }
}

export function reversed(text: string): string {
  return text.split("").reverse().join("");
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

/** FNV-1a, in base 36. Stored notes hold these, so it must not change. */
export function digest(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}
