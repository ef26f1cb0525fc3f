// What a form builds a part with.

import { holds } from "../scene/arrange";
import type { Box, Mark, Node, Point, Readings } from "../scene/scene";
import type { Shadow } from "./gl/shadows";
import { type Finish, type Solid, solid } from "./gl/solids";
import type { Pen } from "./gl/strokes";
import type { Lot } from "./layout";
import { type Colour, type Palette, tint } from "./palette";
import { grow, raise, type Spot, type Volume } from "./space";

export interface Condition {
  readonly down: boolean;
  /** The members that failed a moment ago. 0 is the part itself. */
  readonly failed: readonly number[];
}

/** A member of a pool, or a row of a queue. */
export interface Cell extends Volume {
  /** "" is an empty place. */
  readonly state: string;
}

export const plinthHeight = 9;

/** Collects the solids of one part. Boxes are in the model, and heights count from the part's floor. */
export class Maker {
  readonly solids: Solid[] = [];
  readonly shadows: Shadow[] = [];
  readonly lines: { readonly path: readonly Spot[]; readonly pen: Pen }[] = [];
  readonly cells: Cell[] = [];
  /** Space that is empty now, but that the part fills when it is busy. */
  readonly reserved: Volume[] = [];
  /** The marks of the flat picture that show now. They say what there is to count. */
  readonly marks: readonly Mark[];
  readonly box: Box;
  readonly clay: Colour;
  readonly tone: Colour;
  /** The share of the footprint that is built on. */
  yard: Box;
  /** Where its label starts, if it has a bare deck for it. */
  sign: Spot | undefined;
  /** The colour of the top of its slab. */
  face: Colour;

  constructor(
    readonly node: Node,
    readonly lot: Lot,
    readonly readings: Readings,
    readonly palette: Palette,
    readonly condition: Condition,
  ) {
    this.marks = node.marks.filter((mark) => holds(mark.if, readings, node.shows));
    this.box = this.yard = lot.box;
    this.tone = this.paint(palette.tone(node.tone));
    this.clay = palette.clay;
    if (condition.down) this.clay = tint(palette.clay, palette.dark ? palette.plate : this.tone, 0.42);
    else if (condition.failed.includes(0)) this.clay = tint(palette.clay, palette.tone("fail"), 0.4);
    this.face = this.clay;
  }

  /** A part that is down loses its colours. */
  paint(colour: Colour): Colour {
    return this.condition.down ? this.palette.named("down") : colour;
  }

  /** Clay with a share of the part's tone. */
  washed(share: number): Colour {
    return tint(this.clay, this.tone, share);
  }

  gauge(key: string): number | string {
    return this.readings.gauge(this.node.shows, key) ?? 0;
  }

  /** Whether the flat picture now has a mark of this class, such as "is-warn". */
  shows(look: string): boolean {
    return this.marks.some((mark) => mark.class.split(" ").includes(look));
  }

  /** Returns the height of its top. */
  put(box: Box, bottom: number, height: number, colour: Colour, finish?: Finish): number {
    this.solids.push(solid(box, this.lot.floor + bottom, height, colour, finish));
    return bottom + height;
  }

  /** A cylinder, or with an oblong box a slab with round ends. */
  disc(box: Box, bottom: number, height: number, colour: Colour, taper?: number): number {
    return this.put(box, bottom, height, colour, { radius: Infinity, taper });
  }

  /** A fine line, scored into a surface at the height `on`. */
  score(from: Point, to: Point, on: number, colour: Colour, opacity: number, width = 1): void {
    const path = [from, to].map((point) => raise(point, this.lot.floor + on + 0.4));
    this.lines.push({ path, pen: { colour, width, opacity } });
  }

  /** The shadow of something that stands on the part, at the height `on`. */
  shade(box: Box, on: number, height: number, radius = 0): void {
    const ground = this.lot.floor + on;
    this.cast({ box, bottom: ground, top: ground + height, ground, radius }, 0.7);
  }

  /** The slab of the whole footprint, from its underside up to `top`, and its shadow. */
  slab(top: number, colour: Colour, radius: number): void {
    const { box, bottom, ground, floor } = this.lot;
    this.face = colour;
    this.put(box, bottom - floor, floor + top - bottom, colour, { radius });
    // The shadow of a lifted part stays nearly under it, where it is seen to belong to it.
    const drop = 0.7 * (bottom - ground);
    this.cast(
      { box, bottom: bottom - drop, top: floor + top + 8 - drop, ground, radius },
      drop > 0 ? 0.4 : 1,
    );
  }

  /** The base of a part, with a band of its tone. It returns the height of its top. */
  plinth(radius = 4.5): number {
    this.slab(plinthHeight, this.clay, radius);
    this.put(grow(this.box, 0.4), 0, 3.8, this.washed(0.8), { shape: "band", radius: radius + 0.4 });
    this.yard = grow(this.box, -5);
    return plinthHeight;
  }

  private cast(shadow: Omit<Shadow, "strength">, share: number): void {
    this.shadows.push({ ...shadow, strength: share * (this.palette.dark ? 0.5 : 0.3) });
  }
}

/** Cuts a strip off the left of a box, and returns it with what is left after a gap. */
export function split(box: Box, width: number, gap = 6): [Box, Box] {
  return [
    { ...box, w: width },
    { ...box, x: box.x + width + gap, w: box.w - width - gap },
  ];
}
