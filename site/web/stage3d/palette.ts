// The colours of the model, all taken from the theme.

import { el } from "../dom";
import { currentTheme } from "../preferences";
import { blend } from "./space";

/** sRGB, from 0 to 1. */
export type Colour = readonly [red: number, green: number, blue: number];

export const tint: (from: Colour, to: Colour, share: number) => Colour = blend;

/** The colours of the theme that shows when it is made. `root` must be in the page. */
export class Palette {
  readonly dark = currentTheme() === "dark";
  readonly table: Colour;
  readonly plate: Colour;
  /** What the parts are made of. */
  readonly clay: Colour;
  /** Recesses, windows and joints. */
  readonly recess: Colour;
  /** What light leaves of a colour on a face that is turned away. */
  readonly shade: Colour;
  readonly shadow: Colour;
  /** For a solid that warns. The theme's own colour for that is dark enough for text, and brown on a solid. */
  readonly caution: Colour;
  private readonly known = new Map<string, Colour>();

  constructor(private readonly root: HTMLElement) {
    const [part, border] = [this.named("part"), this.named("part-border")];
    this.table = this.named("stage");
    // By day the plates are pale wood, on which white parts stand out. By night they are slate.
    this.plate = this.dark
      ? tint(this.named("plate"), border, 0.27)
      : tint(this.named("plate"), this.named("storage"), 0.058);
    this.clay = this.dark ? tint(border, this.named("text"), 0.07) : part;
    this.recess = this.dark ? part : tint(part, border, 0.42);
    this.caution = this.tone("event");
    this.shade = this.dark ? [0.42, 0.44, 0.52] : [0.62, 0.615, 0.655];
    this.shadow = this.dark ? [0, 0, 0] : tint(this.named("text"), this.named("storage"), 0.15);
  }

  /** A variable of theme.css. */
  named(name: string): Colour {
    return this.read("", name);
  }

  /** A tone of scene.css. With none, the colour of a plain link. */
  tone(tone: string | undefined): Colour {
    return this.sunlit(this.read(`tone-${tone}`, "tone"));
  }

  /** The colour of a pool's member that waits for an answer. */
  waiting(tone: string | undefined): Colour {
    return this.sunlit(this.read(`tone-${tone}`, "waiting, var(--token-request)"));
  }

  /** A colour as it looks outside what the reader is shown. */
  dimmed(colour: Colour): Colour {
    return tint(colour, this.plate, 0.7);
  }

  /** The light theme's tones are made for thin lines on white. On a solid, with its shaded sides, they look muddy. */
  private sunlit(colour: Colour): Colour {
    const gain = this.dark ? 1 : Math.min(1.22, 0.94 / Math.max(...colour));
    return [colour[0] * gain, colour[1] * gain, colour[2] * gain];
  }

  private read(look: string, variable: string): Colour {
    const key = look + variable;
    let colour = this.known.get(key);
    if (!colour) {
      const probe = el("i", { class: look });
      probe.style.color = `var(--${variable})`;
      const scope = this.root.appendChild(el("i", { class: "scene" }, probe));
      const [red = 0, green = 0, blue = 0] =
        getComputedStyle(probe)
          .color.match(/[\d.]+/g)
          ?.map(Number) ?? [];
      scope.remove();
      colour = [red / 255, green / 255, blue / 255];
      this.known.set(key, colour);
    }
    return colour;
  }
}
