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

/** The fewest edits that turn `pattern` into a beginning of `text`. */
export function editsToStart(pattern: string, text: string): number {
  const width = Math.min(text.length, pattern.length * 2);
  const row = new Int32Array(width + 1).map((_, column) => column);
  for (let i = 0; i < pattern.length; i++) {
    const wanted = pattern.charCodeAt(i);
    let diagonal = i;
    let left = i + 1;
    row[0] = left;
    for (let j = 0; j < width; j++) {
      const above = row[j + 1] as number;
      left = Math.min(diagonal + (wanted === text.charCodeAt(j) ? 0 : 1), above + 1, left + 1);
      row[j + 1] = left;
      diagonal = above;
    }
  }
  return Math.min(...row);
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
