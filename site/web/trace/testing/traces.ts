// Traces written by hand, for tests.

import { Decoder } from "../decode";
import type { Trace } from "../trace";
import type { Dice } from "./dice";

export const HEADER = {
  format: "pipebook-trace",
  version: 1,
  scenario: "test",
  system: "test",
  preset: "demo",
  seed: 7,
};

/** Places a, b and c; steps hop (drawn) and wait (not drawn); a gauge, a metric and a setting; one text. */
const DEFINITIONS = [
  ["P", "a"],
  ["P", "b"],
  ["P", "c", 2],
  ["S", "hop", "event"],
  ["S", "wait", ""],
  ["V", "gauge", "visible", 2, "Visible"],
  ["V", "metric", "backlog"],
  ["V", "setting", "rate"],
  ["T", "words"],
];

export function textOf(records: readonly unknown[][]): string {
  return [HEADER, ...DEFINITIONS, ...records, ["e", 1]].map((line) => `${JSON.stringify(line)}\n`).join("");
}

export function decode(text: string): Decoder {
  const decoder = new Decoder();
  decoder.push(text);
  return decoder;
}

export function traceOf(...records: unknown[][]): Trace {
  return decode(textOf(records)).finish();
}

/** Records of every kind, with moves from a millisecond to a minute long, some of them cut short. */
export function randomRecords(dice: Dice, instants: number): unknown[][] {
  const records: unknown[][] = [];
  const dues: number[] = [];
  let clock = 0;
  for (let i = 0; i < instants; i++) {
    const gap = 1 + dice.below(200);
    const length = dice.pick([1, 30, 400, 2000, 60_000]);
    clock += gap;
    const cut = dice.below(dues.length + 1);
    records.push(
      ["t", gap],
      ["m", dice.pick([1, 1, 2]), 1 + dice.below(3), 1 + dice.below(3), length, dice.below(20)],
    );
    if ((dues[cut] ?? 0) > clock) {
      records.push(["x", cut + 1, 1]);
      dues[cut] = clock;
    }
    dues.push(clock + length);
    records.push(
      dice.pick([
        ["+", 1, dice.below(5) - 2, 2, 1],
        ["=", 3, `${dice.below(9)}/min`, 1, dice.below(9)],
        ["n", dice.below(5), 1, 2, dice.below(20)],
        ["f", 1 + dice.below(20), 1, 1],
        ["T", `Ünïcode ${i}`],
      ]),
    );
  }
  return records;
}
