// Small pieces that the toolbar, the editor and the panel share.
import { type Child, el, icon } from "../dom";
import { COLORS, type Color, type Note } from "./note";
import { isMoment, readPlace } from "./selector";

export const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  edit: "M4 20l1-4L16 5l3 3L8 19l-4 1zM14 7l3 3",
  remove: "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
  play: "M8 5l11 7-11 7z",
};

export function button(classes: string, onclick: () => void, ...label: Child[]): HTMLButtonElement {
  return el("button", { type: "button", class: `button ${classes}`, onclick }, ...label);
}

export function iconButton(path: string, label: string, onclick: () => void): HTMLButtonElement {
  const attributes = {
    type: "button",
    class: "button quiet square",
    "aria-label": label,
    title: label,
    onclick,
  };
  return el("button", attributes, icon(path));
}

export function swatches(pick: (color: Color) => void): HTMLButtonElement[] {
  return COLORS.map((color) =>
    el("button", {
      type: "button",
      class: "notes-swatch",
      "data-color": color,
      "aria-label": `Highlight in ${color}`,
      title: `Highlight in ${color}`,
      onclick: () => pick(color),
    }),
  );
}

/** What a note is about: its quote, or its moment. */
export function subjectOf(note: Note): Child[] {
  if (isMoment(note)) return [icon(ICONS.play), note.title || note.source];
  return [readPlace(note).anchor?.exact ?? (note.title || note.source)];
}

/** Sets the --x and --y of a floating box: under `target` if there is room, else over it. */
export function placeNear(box: HTMLElement, target: DOMRect): void {
  const gap = 8;
  const { width, height } = box.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const below = target.bottom + gap + height <= clientHeight - gap;
  const within = (value: number, most: number) => `${Math.max(gap, Math.min(value, most - gap))}px`;
  box.style.setProperty("--x", within(target.left + (target.width - width) / 2, clientWidth - width));
  box.style.setProperty(
    "--y",
    within(below ? target.bottom + gap : target.top - gap - height, clientHeight - height),
  );
}

/** Whether a key goes to a field, and so is no shortcut. */
export function isTyping(event: KeyboardEvent): boolean {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}
