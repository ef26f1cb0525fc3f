// The name of one part or link. It is HTML, so it is crisp and keeps its size at any zoom.

import { el } from "../dom";
import type { Colour } from "./palette";
import type { Words } from "./piece";
import type { Placed, Size } from "./placement";

export type Rank = "title" | "group" | "name" | "small";

/** These agree with stage3d.css. Text is measured on a canvas, which spares the page a layout. */
const type = {
  title: { font: "700 14px", height: 17 },
  group: { font: "700 11px", height: 13 },
  name: { font: "700 11.5px", height: 13 },
  small: { font: "10.5px", height: 12 },
  alert: { font: "700 10.5px", padding: 5 },
  pill: { font: "700 9px", padding: 14 },
} as const;

const charactersInRow = 40;

let ruler: CanvasRenderingContext2D | null | undefined;

function widthOf(text: string, { font }: { font: string }): number {
  ruler ??= el("canvas").getContext("2d");
  if (!ruler) return text.length * 7;
  ruler.font = `${font} Arial, "Liberation Sans", sans-serif`;
  return Math.ceil(ruler.measureText(text).width);
}

const isPill = ({ look }: Words) => look.startsWith("sc-pill");
const isUrgent = (words: Words) => !isPill(words) && /is-(warn|bad|good)/.test(words.look);

export class Label {
  readonly element: HTMLElement;
  brief: Size = { w: 0, h: 0 };
  full: Size | undefined;
  placed: Placed | undefined;
  /** It tells of trouble, so it gets its place before the others. */
  urgent = false;
  private readonly heading: HTMLElement;
  private readonly readouts = el("span", { class: "stage3d-readouts" });
  private words: readonly Words[] | undefined;
  private detailed = false;
  private state = "";
  private ground = "";
  private shape = "";
  private readoutRoom: Size = { w: 0, h: 0 };

  constructor(
    private readonly lines: readonly string[],
    readonly rank: Rank,
  ) {
    this.heading = el("span", { class: `stage3d-${rank}` });
    const text = el("span", { class: "stage3d-text" }, this.heading, this.readouts);
    this.element = el("div", { class: "stage3d-label" }, text);
    this.say([], false);
  }

  /** Says whether it now needs other room. Readouts change often, so they are kept up only if `detailed`. */
  say(words: readonly Words[], detailed: boolean): boolean {
    if (words === this.words && detailed === this.detailed) return false;
    this.words = words;
    this.detailed = detailed;
    const before = JSON.stringify([this.brief, this.full]);
    const [pills, alerts] = [words.filter(isPill), words.filter(isUrgent)];
    const state = JSON.stringify([pills, alerts]);
    if (state !== this.state) this.showState(pills, alerts);
    this.state = state;
    if (!detailed) this.full = undefined;
    else this.showReadouts(words.filter((each) => !isPill(each) && !isUrgent(each)).map(({ text }) => text));
    return before !== JSON.stringify([this.brief, this.full]);
  }

  /** Its letters get a rim of this colour, which shows only where it parts them from a line or a shadow. */
  standOn(ground: Colour): void {
    const colour = `rgb(${ground.map((share) => Math.round(255 * share))})`;
    if (colour !== this.ground) this.element.style.setProperty("--halo", colour);
    this.ground = colour;
  }

  /** Without a place it shrinks to a dot at `fallback`, where the keyboard and a pointer still find it. */
  place(placed: Placed | undefined, fallback: readonly [number, number]): void {
    const { element } = this;
    this.placed = placed;
    const [x, y] = placed?.perch.at ?? fallback;
    const [left, top] = placed?.perch.pivot ?? [0.5, 0.5];
    const size = placed?.box ?? { w: 8, h: 8 };
    element.style.translate = `${Math.round(x - left * size.w)}px ${Math.round(y - top * size.h)}px`;
    // While the camera moves, all else mostly stays, and to write it again would restyle the label.
    const shows = placed ? (placed.full ? "all" : "name") : "nothing";
    const align = left === 0 ? "left" : left === 1 ? "right" : "centre";
    const shape = `${size.w} ${size.h} ${shows} ${align}`;
    if (shape === this.shape) return;
    this.shape = shape;
    element.style.width = `${size.w}px`;
    element.style.height = `${size.h}px`;
    Object.assign(element.dataset, { shows, align });
  }

  private showState(pills: readonly Words[], alerts: readonly Words[]): void {
    const span = (words: Words) =>
      el(
        "span",
        { class: words.look.replace(/sc-\w+/, isPill(words) ? "stage3d-pill" : "stage3d-alert") },
        words.text,
      );
    this.heading.replaceChildren(this.lines.join("\n"), ...[...pills, ...alerts].map(span));
    this.urgent = [...pills, ...alerts].some(({ look }) => /is-(warn|bad)/.test(look));
    const name = Math.max(...this.lines.map((line) => widthOf(line, type[this.rank])));
    const room = (all: readonly Words[], face: { font: string; padding: number }) =>
      all.reduce((sum, { text }) => sum + widthOf(text, face) + face.padding, 0);
    this.brief = {
      w: name + room(pills, type.pill) + room(alerts, type.alert),
      h: this.lines.length * type[this.rank].height,
    };
  }

  /** The room for readouts never shrinks, or labels would jump about as counts change. */
  private showReadouts(texts: readonly string[]): void {
    const rows: string[] = [];
    for (const text of texts) {
      const longer = `${rows.at(-1)} · ${text}`;
      if (rows.length > 0 && longer.length <= charactersInRow) rows[rows.length - 1] = longer;
      else rows.push(text);
    }
    const joined = rows.join("\n");
    if (joined !== this.readouts.textContent) {
      this.readouts.textContent = joined;
      this.readoutRoom = {
        w: Math.max(this.readoutRoom.w, ...rows.map((row) => widthOf(row, type.small))),
        h: Math.max(this.readoutRoom.h, rows.length * type.small.height),
      };
    }
    const { w, h } = this.readoutRoom;
    this.full = h > 0 ? { w: Math.max(w, this.brief.w), h: this.brief.h + h } : undefined;
  }
}
