// The buttons that appear beside selected text.
import { el, icon } from "../dom";
import type { Color } from "./note";
import { button, ICONS, isTyping, placeNear, swatches } from "./parts";
import { type Selected, selectedText } from "./selection";

/** A selection that is still being stretched changes more often than this. */
const SETTLE_MS = 150;

export interface ToolbarActions {
  highlight(selected: Selected, color?: Color): void;
  write(selected: Selected): void;
  attach(selected: Selected): void;
}

export class Toolbar {
  readonly #bar = el("div", {
    class: "notes-toolbar panel",
    role: "group",
    "aria-label": "Selected text",
    hidden: true,
  });
  readonly #making: HTMLElement[];
  readonly #attaching: HTMLElement[];
  #selected?: Selected;
  #timer = 0;
  #dragging = false;

  constructor(readonly actions: ToolbarActions) {
    this.#making = [
      ...swatches((color) => this.#use((selected) => actions.highlight(selected, color))),
      button("quiet", () => this.#use(actions.write), icon(ICONS.edit), "Add note"),
    ];
    this.#attaching = [button("primary", () => this.#use(actions.attach), "Attach here")];
    this.setAttaching(false);
    document.body.append(this.#bar);

    // A press on a button must not clear the selection that it is about.
    this.#bar.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("selectionchange", () => this.#settle());
    document.addEventListener("pointerdown", (event) => {
      this.#dragging = event.pointerType === "mouse" && !this.#bar.contains(event.target as Node);
    });
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => {
        this.#dragging = false;
        this.#settle();
      });
    }
    addEventListener("scroll", () => this.#place(), { passive: true, capture: true });
    addEventListener("keydown", (event) => this.#onKey(event), { capture: true });
    // Text may have been selected before this code loaded.
    this.#settle();
  }

  setAttaching(attaching: boolean): void {
    this.#bar.replaceChildren(...(attaching ? this.#attaching : this.#making));
  }

  #settle(): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#update(), SETTLE_MS);
  }

  #update(): void {
    const selected = this.#dragging ? undefined : selectedText();
    // Some browsers drop the selection when a button takes the focus.
    if (!selected && this.#bar.contains(document.activeElement)) return;
    this.#selected = selected;
    this.#bar.hidden = !selected;
    this.#place();
  }

  #place(): void {
    if (this.#selected) placeNear(this.#bar, this.#selected.range.getBoundingClientRect());
  }

  #use(action: (selected: Selected) => void): void {
    const selected = selectedText() ?? this.#selected;
    this.#selected = undefined;
    this.#bar.hidden = true;
    // The caret stays, so that a keyboard goes on from here.
    if (getSelection()?.rangeCount) getSelection()?.collapseToEnd();
    if (selected) action(selected);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    const first = this.#bar.firstElementChild as HTMLElement;
    const making = first === this.#making[0];
    const action = {
      h: () => this.#use(making ? this.actions.highlight : this.actions.attach),
      n: () => this.#use(making ? this.actions.write : this.actions.attach),
      escape: () => this.#use(() => {}),
      tab: event.shiftKey || this.#bar.contains(document.activeElement) ? undefined : () => first.focus(),
    }[key];
    if (!action || document.querySelector("dialog[open]")) return;
    this.#update();
    if (!this.#selected) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
