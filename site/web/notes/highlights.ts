// Puts the notes on the page.
import { el } from "../dom";
import { locate } from "./anchor";
import type { Span } from "./matching";
import type { Listed } from "./note";
import { SECTION, SectionText } from "./section-text";
import { chapterOf } from "./selection";
import { isMoment, readPlace } from "./selector";

const MARK = "mark[data-notes]";

export class Highlights {
  /** Notes of this page that have no place on it. */
  readonly unanchored = new Set<string>();
  /** What each section shows, so that one is redrawn only when that changes. */
  readonly #drawn = new Map<Element, { signature: string; placed: Set<string> }>();
  /** Matching is the costly step, and a section's text does not change while the page is open. */
  readonly #spans = new Map<string, Span | undefined>();

  show(notes: Listed[]): void {
    const sections = [...document.querySelectorAll(SECTION)];
    const chapters = new Set(sections.map(chapterOf));
    const bySection = new Map(sections.map((section) => [section.id, [] as Listed[]]));
    this.unanchored.clear();
    for (const listed of notes) {
      if (isMoment(listed.note)) continue;
      // Ids are unique in the manual, so a note follows its section to another chapter.
      const siblings = bySection.get(readPlace(listed.note).section ?? "");
      siblings?.push(listed);
      if (siblings || chapters.has(listed.note.source.split(/[?#]/)[0] ?? "")) this.unanchored.add(listed.id);
    }
    for (const section of sections) {
      for (const id of this.#update(section, bySection.get(section.id) ?? [])) this.unanchored.delete(id);
    }
  }

  marksOf(id: string): HTMLElement[] {
    return [...document.querySelectorAll<HTMLElement>(`mark[data-notes~="${CSS.escape(id)}"]`)];
  }

  /** The note that a click on a highlight means: where several overlap, the shortest. */
  noteAt(target: Element): string | undefined {
    return target.closest<HTMLElement>(MARK)?.dataset.notes?.split(" ")[0];
  }

  /** Scrolls to a note and draws the eye to it. It reports whether the note is on this page. */
  reveal(id: string): boolean {
    const marks = this.marksOf(id);
    const [first] = marks;
    if (!first) return false;
    first.closest("details")?.setAttribute("open", "");
    first.scrollIntoView({ block: "center" });
    for (const mark of marks) {
      mark.classList.add("revealed");
      mark.addEventListener("animationend", () => mark.classList.remove("revealed"), { once: true });
    }
    return true;
  }

  /** Returns the ids of the notes that have a place in the section. */
  #update(section: Element, notes: Listed[]): Set<string> {
    const signature = notes
      .map(({ id, note }) => JSON.stringify([id, note.color, !note.text, note.selector]))
      .join();
    const drawn = this.#drawn.get(section) ?? { signature: "", placed: new Set<string>() };
    if (drawn.signature === signature) return drawn.placed;

    for (const mark of section.querySelectorAll(MARK)) {
      if (mark.closest(SECTION) === section) mark.replaceWith(...mark.childNodes);
    }
    section.normalize();
    const content = new SectionText(section);
    const found = notes.flatMap((listed) => {
      const span = this.#locate(content.text, listed);
      return span ? { ...listed, ...span } : [];
    });
    paint(content, found);
    const placed = new Set(found.map(({ id }) => id));
    this.#drawn.set(section, { signature, placed });
    return placed;
  }

  #locate(text: string, { note }: Listed): Span | undefined {
    const key = JSON.stringify(note.selector);
    if (!this.#spans.has(key)) {
      const { anchor } = readPlace(note);
      this.#spans.set(key, anchor && locate(text, anchor));
    }
    return this.#spans.get(key);
  }
}

/** Cuts the text wherever a note starts or ends, so that overlapping notes need no nested marks. */
function paint(content: SectionText, notes: (Listed & Span)[]): void {
  notes.sort((a, b) => a.end - a.start - (b.end - b.start));
  // From the end backwards: splitting a node then leaves the offsets before the split as they were.
  const cuts = [...new Set(notes.flatMap(({ start, end }) => [start, end]))].sort((a, b) => b - a);
  for (const [i, start] of cuts.slice(1).entries()) {
    const end = cuts[i] as number;
    const covering = notes.filter((note) => note.start <= start && end <= note.end);
    const [top] = covering;
    if (!top) continue;
    for (const piece of content.piecesOf({ start, end }).reverse()) {
      const inside = piece.node.splitText(piece.offset);
      inside.splitText(piece.end - piece.start);
      const mark = el("mark", {
        "data-notes": covering.map(({ id }) => id).join(" "),
        "data-color": top.note.color,
        "data-written": covering.some(({ note }) => note.text !== ""),
      });
      inside.replaceWith(mark);
      mark.append(inside);
    }
  }
}
