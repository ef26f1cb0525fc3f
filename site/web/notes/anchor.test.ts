import { expect, test } from "@playwright/test";
import { seeded } from "../../e2e/support/seeded";
import { anchorAt, locate } from "./anchor";
import { readPlace, textSelectors } from "./selector";

/** Anchors what is between « and » in `before`, through JSON, and marks where that lands in `after`. */
function follow(before: string, after: string): string {
  const span = { start: before.indexOf("«"), end: before.indexOf("»") - 1 };
  const selector = JSON.parse(JSON.stringify(textSelectors("id", anchorAt(bare(before), span))));
  const { anchor } = readPlace({ source: "/manual/x", title: "", selector });
  const text = bare(after);
  const found = anchor && locate(text, anchor);
  return found
    ? `${text.slice(0, found.start)}«${text.slice(found.start, found.end)}»${text.slice(found.end)}`
    : text;
}

const bare = (text: string) => text.replace(/[«»]/g, "");

const INTRO = "A failover has a cost that depends on the region.";
const OUTRO = "Read the counters before you change any setting.";
const loses = (region: string, rows: number | string) =>
  `The writer in ${region} loses ${rows} rows when it stops.`;
const between = (...sentences: string[]) => [INTRO, ...sentences, OUTRO].join(" ");

// With no marks in the second text, the note must be unanchored.
const cases: Record<string, [string, string]> = {
  "the whole section": ["«Stop the broker.»", "«Stop the broker.»"],
  "text is added before it": [
    between("«Stop the broker.»"),
    `New words. ${between("More. «Stop the broker.»")}`,
  ],
  "its numbers change": [between(`«${loses("e1", 5)}»`), between(`«${loses("e1", "1,204.5")}»`)],
  "it is a number, and changes": [between(loses("e1", "«5»")), between(loses("e1", "«360»"))],
  "it is part of a number": [between(loses("e1", "3«6»0")), `Now. ${between(loses("e1", "3«6»0"))}`],
  "a word in it changes": [
    between("«The broker keeps each message until a consumer confirms it.»"),
    between("«The broker holds each message until one consumer confirms it.»"),
  ],
  "both neighbours are rewritten": [
    between(`«${loses("e1", 5)}»`),
    `All else is new. «${loses("e1", 6)}» So is this.`,
  ],
  "it moves past its twin": [
    `«${loses("e1", 5)}» ${INTRO} ${loses("e2", 5)} ${OUTRO}`,
    `${INTRO} ${loses("e2", 5)} ${OUTRO} «${loses("e1", 5)}»`,
  ],
  "twins swap their numbers": [
    between(loses("e1", 5), `«${loses("e2", 7)}»`),
    between(loses("e1", 7), `«${loses("e2", 5)}»`),
  ],
  "cells swap their numbers": [
    "Scenario Lost Writer down 4 Region outage «9» Switchover 0",
    "Scenario Lost Writer down 9 Region outage «4» Switchover 0",
  ],
  "the second of two equal sentences": [
    between("Restart it.", "Wait for the mirror.", "«Restart it.»"),
    `New. ${between("Restart it.", "Wait for the mirror.", "«Restart it.»")}`,
  ],
  "one of a hundred equal rows, unchanged": [
    `${"ok 👍 0 ".repeat(70)}«ok» 👍 0${" ok 👍 0".repeat(200)}`,
    `${"ok 👍 0 ".repeat(70)}«ok» 👍 0${" ok 👍 0".repeat(200)}`,
  ],
  "emoji in it and around it": [
    `${"🔥".repeat(60)}a«👩‍🚒 on call»${"🧯".repeat(60)}`,
    `Alarm ${"🔥".repeat(60)}a«👩‍🚒 on call»${"🧯".repeat(60)}`,
  ],

  "it is deleted": [between("«Stop the broker before you go on.»"), between()],
  "it is deleted, and its twin takes its place": [
    between(`«${loses("e1", 5)}»`, loses("e2", 5)),
    between(loses("e2", 5)),
  ],
  "it is deleted, and its twin gets its number": [
    between(`«${loses("e1", 5)}»`, loses("e1", 7)),
    between(loses("e1", 5)),
  ],
  "it is deleted from a run of twins": [
    between(loses("e1", 1), `«${loses("e2", 2)}»`, loses("e3", 3), loses("e4", 4)),
    between(loses("e1", 8), loses("e3", 2), loses("e4", 9)),
  ],
  "one of two equal sentences is deleted": [
    between(
      "«Restart the broker and wait for it.»",
      "Then check the mirror.",
      "Restart the broker and wait for it.",
    ),
    between("Then check the mirror.", "Restart the broker and wait for it."),
  ],
  "its word is now only somewhere else": [between("Stop the «pod» first."), between("A pod is one replica.")],
  "its paragraph now stands twice": [between("«Stop the broker.»"), between("Stop the broker.").repeat(2)],
  "one of a hundred equal rows, changed": [
    `${"ok 0 ".repeat(150)}«ok» 0${" ok 0".repeat(150)}`,
    "ok 1 ".repeat(302),
  ],
};

for (const [name, [before, after]] of Object.entries(cases)) {
  test(`${after.includes("«") ? "anchored" : "unanchored"}: ${name}`, () => {
    expect(follow(before, after)).toBe(after);
  });
}

test("selectors count code points, and split no emoji", () => {
  const text = `${"🔥".repeat(60)}a👩‍🚒${"🧯".repeat(60)}`;
  const anchor = anchorAt(text, { start: 121, end: 126 });
  expect(anchor.position).toMatchObject({ start: 61, end: 64 });
  expect(anchor.prefix + anchor.exact + anchor.suffix).not.toMatch(/\p{Surrogate}/u);
});

test("selectors of another program, side by side and with no context", () => {
  const selector = [
    { type: "FragmentSelector", value: "id" },
    { type: "TextQuoteSelector", exact: "any\n  setting" },
  ];
  const { section, anchor } = readPlace({ source: "/manual/x", title: "", selector });
  expect(section).toBe("id");
  expect(anchor && locate(OUTRO, anchor)).toEqual({ start: 36, end: 47 });
  expect(anchor && locate(OUTRO + OUTRO, anchor)).toBeUndefined();
});

// Sections are made of sentences that differ in a name or only in a number. A rebuild changes every
// number, and adds or deletes one sentence, which may be the noted one.
test("after a random rebuild, a note is in its own sentence or nowhere", () => {
  const shapes = [
    "The writer in NAME loses N rows when it stops.",
    "After N s, the broker NAME sends the message again.",
    "The queue of NAME holds N messages at the end of the run.",
    "NAME N N N",
  ];
  const names = ["e1-b1", "e1-b2", "e1-b3", "e2-b1", "e2-b2", "e2-b3"];
  const wrong = [];
  let [kept, found] = [0, 0];
  for (let seed = 1; seed <= 800; seed++) {
    const random = seeded(seed);
    const unused = shapes.flatMap((shape) => names.map((name) => shape.replace("NAME", name)));
    const fresh = () => unused.splice(random.below(unused.length), 1)[0] as string;
    const sentences = Array.from({ length: 3 + random.below(8) }, fresh);
    const noted = random.pick(sentences);
    const words = noted.split(" ");
    const from = random.below(words.length);
    const to = from + 1 + random.below(words.length - from);
    const marked = [...words.slice(0, from), `«${words.slice(from, to).join(" ")}»`, ...words.slice(to)].join(
      " ",
    );
    const write = () =>
      between(...sentences.map((sentence) => (sentence === noted ? marked : sentence))).replace(
        /\bN\b/g,
        () => String(random.below(12)),
      );

    const before = write();
    const change = random.below(4);
    if (change === 0) sentences.splice(sentences.indexOf(noted), 1);
    if (change === 1) sentences.splice(random.below(sentences.length), 1);
    if (change === 2) sentences.splice(random.below(sentences.length), 0, fresh());
    const after = write();

    const result = follow(before, after);
    // If only numbers changed, the note must be found.
    const allowed = change === 3 ? [after] : [after, bare(after)];
    if (!allowed.includes(result)) wrong.push({ seed, before, after, result });
    kept += Number(after.includes("«"));
    found += Number(result.includes("«"));
  }
  expect(wrong).toEqual([]);
  expect(found / kept, "share of surviving notes that are still anchored").toBeGreaterThan(0.8);
});
