import { expect, test } from "@playwright/test";
import { seeded } from "../../e2e/support/seeded";
import { digest, editsToStart } from "./matching";

function byWholeTable(pattern: string, text: string): number {
  let row = Array.from({ length: text.length + 1 }, (_, column) => column);
  for (const [i, wanted] of [...pattern].entries()) {
    const next = [i + 1];
    for (const [j, found] of [...text].entries()) {
      const replace = (row[j] as number) + Number(wanted !== found);
      next.push(Math.min(replace, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return Math.min(...row);
}

test("editsToStart agrees with the whole edit table", () => {
  const random = seeded(1);
  const word = () => Array.from({ length: random.below(16) }, () => random.pick([..."abc"])).join("");
  const pairs = Array.from({ length: 5000 }, () => [word(), word()] as const);
  expect(pairs.filter((pair) => editsToStart(...pair) !== byWholeTable(...pair))).toEqual([]);
});

test("digests, which stored notes hold, are FNV-1a", () => {
  expect(["", "a", "foobar"].map(digest)).toEqual(
    [0x811c9dc5, 0xe40c292c, 0xbf9cf968].map((n) => n.toString(36)),
  );
});
