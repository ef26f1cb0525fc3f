import { el } from "../dom";
import { cardOf } from "./cards";
import { fateName } from "./format";
import { partName } from "./parts";
import type { Run } from "./runs";
import type { Hit } from "./stage";

const GAP = 14;

/** Names what the pointer is on. */
export class Tooltip {
  readonly element = el("div", { class: "tooltip", role: "tooltip", hidden: true });
  #shown = "null";
  #pointer = { x: 0, y: 0 };

  show(run: Run, hit: Hit | null, x: number, y: number): void {
    this.#pointer = { x, y };
    const key = JSON.stringify(hit);
    if (key !== this.#shown && hit) void this.#describe(run, hit, key);
    this.#shown = key;
    this.element.hidden = !hit;
    if (hit) this.#place();
  }

  hide(): void {
    this.#shown = "null";
    this.element.hidden = true;
  }

  async #describe({ system, trace }: Run, hit: Hit, key: string): Promise<void> {
    if ("event" in hit) {
      const fates = new Set(trace.fates.filter(({ event }) => event === hit.event).map(fateName));
      const ending = fates.size > 0 ? `Ends up ${[...fates].join(" and ")}. ` : "";
      this.#fill(`Event ${hit.event}`, `${ending}Click to follow it.`);
      return;
    }
    const { part, member } = hit.place;
    const { name, plate } = partName(system.scene, part);
    const number = member ? ` #${member}` : "";
    this.#fill(name + number, plate);
    // Without its card a part still has a name. A click reports the failure.
    const card = await cardOf(system, part).catch(() => undefined);
    if (!card || key !== this.#shown) return;
    this.#fill((name === part ? card.title : name) + number, [card.type, plate].filter(Boolean).join(" · "));
    this.#place();
  }

  #fill(title: string, detail: string): void {
    this.element.replaceChildren(el("strong", {}, title), el("span", {}, detail));
  }

  #place(): void {
    const { x, y } = this.#pointer;
    const { offsetWidth, offsetHeight, style } = this.element;
    const left = x + GAP + offsetWidth < innerWidth ? x + GAP : Math.max(0, x - GAP - offsetWidth);
    const top = y + GAP + offsetHeight < innerHeight ? y + GAP : y - GAP - offsetHeight;
    style.translate = `${left}px ${top}px`;
  }
}
