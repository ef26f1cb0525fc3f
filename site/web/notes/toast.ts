import { el, icon } from "../dom";
import { ICONS } from "./parts";

const SHOWN_MS = 12_000;

interface Options {
  action?: { label: string; run(): void };
  /** It stays until it is closed. */
  lasting?: boolean;
  closed?(): void;
}

/** One short message at the foot of the page. */
export class Toast {
  readonly #region = el("div", { class: "notes-toasts", role: "status" });
  #timer = 0;

  constructor() {
    document.body.append(this.#region);
  }

  show(message: string, { action, lasting, closed }: Options = {}): void {
    const finish = (then?: () => void) => () => {
      this.hide();
      then?.();
    };
    this.hide();
    this.#region.append(
      el(
        "div",
        { class: "notes-toast panel" },
        el("span", {}, message),
        action &&
          el("button", { type: "button", class: "button", onclick: finish(action.run) }, action.label),
        el(
          "button",
          { type: "button", class: "button quiet square", "aria-label": "Dismiss", onclick: finish(closed) },
          icon(ICONS.close),
        ),
      ),
    );
    if (!lasting) this.#timer = window.setTimeout(() => this.hide(), SHOWN_MS);
  }

  hide(): void {
    clearTimeout(this.#timer);
    this.#region.replaceChildren();
  }
}
