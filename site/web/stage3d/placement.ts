// Finds each label a place where it touches no other, and hides as little of the model as it can.

import type { Box, Point } from "../scene/scene";
import { overlap } from "../stage2d/callouts";
import { grow } from "./space";

export interface Size {
  readonly w: number;
  readonly h: number;
}

/** The point of a label that `pivot` names, as shares of its size, lies on `at`. */
export interface Perch {
  readonly at: Point;
  readonly pivot: Point;
}

export interface Wish {
  /** The best first. */
  readonly perches: readonly Perch[];
  readonly brief: Size;
  /** With its readouts. */
  readonly full?: Size;
}

export interface Placed {
  readonly box: Box;
  readonly perch: Perch;
  readonly full: boolean;
}

const gap = 2;
/** A later perch is taken only if that hides this much less of the model, as a share of the label. */
const patience = 0.3;
/** Readouts show only where they hide at most this share of their own area. */
const mostHidden = 0.2;

const area = ({ w, h }: Size) => w * h;

/** Earlier wishes choose first. One that finds no room inside `stage` is left out. */
export function placeLabels(
  wishes: readonly Wish[],
  scenery: readonly Box[],
  stage: Box,
): (Placed | undefined)[] {
  const placed: (Placed | undefined)[] = [];
  const hides = (box: Box) => scenery.reduce((sum, each) => sum + overlap(box, each), 0);
  const isFree = (box: Box, own: number) => {
    const spaced = grow(box, gap);
    const inside = overlap(box, stage) > area(box) - 1;
    return inside && placed.every((other, i) => !other || i === own || overlap(spaced, other.box) === 0);
  };
  wishes.forEach(({ perches, brief }, i) => {
    let least = Infinity;
    placed[i] = undefined;
    perches.forEach((perch, rank) => {
      const box = boxOn(perch, brief);
      if (rank * patience >= least || !isFree(box, i)) return;
      const cost = rank * patience + hides(box) / area(box);
      if (cost < least) [least, placed[i]] = [cost, { box, perch, full: false }];
    });
  });
  // Every name has its place before any readout gets one.
  wishes.forEach(({ full }, i) => {
    const now = placed[i];
    if (!now || !full) return;
    const box = boxOn(now.perch, full);
    const modest = hides(box) - hides(now.box) <= mostHidden * (area(box) - area(now.box));
    if (modest && isFree(box, i)) placed[i] = { ...now, box, full: true };
  });
  return placed;
}

function boxOn({ at, pivot }: Perch, { w, h }: Size): Box {
  return { x: at[0] - pivot[0] * w, y: at[1] - pivot[1] * h, w, h };
}
