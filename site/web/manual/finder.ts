import MiniSearch, { type SearchOptions } from "minisearch";

/** One thing that a reader can find. render/manual writes these. */
export interface Entry {
  readonly kind: "section" | "part" | "symptom" | "term" | "scenario";
  readonly title: string;
  readonly url: string;
  /** Where it is: "3.2 · Operation". */
  readonly place?: string;
  /** Other names for it, such as part ids. */
  readonly also?: string;
  readonly text?: string;
}

export interface Hit {
  readonly entry: Entry;
  /** The words of the entry that matched, in lower case. */
  readonly words: readonly string[];
  /** How well it matched, against the other hits of its query. */
  readonly score: number;
}

// People describe a symptom in a sentence. These words say nothing about which one it is.
const fillers = new Set(
  "a an the is are was were be of in on to and or for with my our we i it its do does why how what when".split(
    " ",
  ),
);

const betweenWords = /[^\p{L}\p{N}]+/u;
const spelling = (text: string) => text.toLowerCase().split(betweenWords).join(" ").trim();

/** Enough of English to join "growing" with "grows", and "synced" with "syncing". */
const stem = (word: string) => word.replace(/(?<=\p{L}{4})(ing|ed|es|e)$|(?<=\p{L}{3})(?<!s)s$/u, "");

/**
 * Returns a function that finds entries, best first. It forgives a typing slip and an unfinished word.
 * With "OR", an entry that has every word in passing does not hide one that is about some of them.
 */
export function createFinder(
  entries: readonly Entry[],
  combineWith: "AND" | "OR" = "AND",
): (query: string) => Hit[] {
  const index = new MiniSearch({
    fields: ["title", "also", "text"],
    tokenize: (text) => text.split(betweenWords),
    // The whole word is for a query that is not finished, and for marking what matched.
    processTerm: (word) => [word.toLowerCase(), stem(word.toLowerCase())],
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  const titles = entries.map(({ title }) => spelling(title));
  const isNumber = (word: string) => /^\d+$/.test(word);
  const options: SearchOptions = {
    boost: { title: 4, also: 3 },
    prefix: (word) => !isNumber(word),
    fuzzy: (word) => (word.length >= 5 && !isNumber(word) ? 0.25 : false),
  };
  const withoutFillers = (word: string) =>
    fillers.has(word.toLowerCase()) ? null : stem(word.toLowerCase());

  return (query) => {
    // Someone who types a whole title means that entry, however often another uses the words.
    const typed = spelling(query);
    const isNamed = ({ id }: { id: number }) => Number(titles[id] === typed);
    const attempts: SearchOptions[] = [
      { combineWith, processTerm: withoutFillers },
      { combineWith: "OR", processTerm: withoutFillers },
      // "the" may be the start of "theme".
      { combineWith: "AND", processTerm: (word) => word.toLowerCase() },
    ];
    for (const attempt of attempts) {
      const found = index.search(query.slice(0, 200), { ...options, ...attempt });
      found.sort((a, b) => isNamed(b) - isNamed(a));
      if (found.length > 0)
        return found.map(({ id, terms, score }) => ({ entry: entries[id] as Entry, words: terms, score }));
    }
    return [];
  };
}

/** Cuts text into pieces, of which those at odd places are the matched words. */
export function splitAtWords(text: string, words: readonly string[]): string[] {
  if (words.length === 0) return [text];
  // The words are only letters and digits, so they are safe in a pattern.
  return text.split(new RegExp(`(?<![\\p{L}\\p{N}])(${words.join("|")})(?![\\p{L}\\p{N}])`, "iu"));
}

/** The stretch of a text around its first matched word. */
export function excerpt(text: string, words: readonly string[]): string {
  const [before = "", matched] = splitAtWords(text, words);
  const start = matched && before.length > 60 ? text.indexOf(" ", before.length - 40) + 1 : 0;
  const cut = start > 0 && start <= before.length ? start : 0;
  return (cut > 0 ? "…" : "") + text.slice(cut, cut + 240);
}
