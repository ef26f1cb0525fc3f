// Which piece of the scene the stage shows.

import type { Insets } from "../player/stage";
import type { Box, Point } from "../scene/scene";
import { Tween } from "./tween";

/** A point of the scene is drawn at `x + scale * its x`, in pixels from the stage's corner. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

/** What to frame. If `box` fits only below the scale `least`, the camera stays near `lead` instead. */
export interface Shot {
  readonly box: Box;
  readonly lead: Box;
  readonly least: number;
}

const margin = 14;
/** Framing never magnifies past this, so a small part keeps its surroundings. */
const closestShot = 1.35;
/** Nor does it show less of the scene's width than this, which on a phone is the tighter limit. */
const narrowestShot = 370;
/** A shot that cannot show all of its box still fills the width of the stage, up to this scale. */
const closestCrop = 0.8;
/** A box that fits at this share of the least scale is better seen whole. */
const tolerance = 0.92;
const closestZoom = 4;

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(high, value));

/** The pose that frames a shot in the free area of the stage, without wasting room outside `bounds`. */
export function frame({ box, lead, least }: Shot, bounds: Box, area: Box): Pose {
  const [w, h] = [Math.max(1, area.w - 2 * margin), Math.max(1, area.h - 2 * margin)];
  const whole = Math.min(w / box.w, h / box.h);
  const closest = Math.min(closestShot, Math.max(least, w / narrowestShot));
  const scale =
    whole >= least * tolerance
      ? Math.min(whole, closest)
      : Math.max(least, Math.min(w / bounds.w, closestCrop));
  const centre = (start: "x" | "y", size: "w" | "h", room: number) => {
    const half = room / scale / 2;
    const inside = (at: number, outer: Box) =>
      outer[size] <= 2 * half
        ? outer[start] + outer[size] / 2
        : clamp(at, outer[start] + half, outer[start] + outer[size] - half);
    return inside(inside(lead[start] + lead[size] / 2, box), bounds);
  };
  return {
    x: area.x + area.w / 2 - centre("x", "w", w) * scale,
    y: area.y + area.h / 2 - centre("y", "h", h) * scale,
    scale,
  };
}

export class Camera {
  pose: Pose = { x: 0, y: 0, scale: 1 };
  bounds: Box = { x: 0, y: 0, w: 1, h: 1 };
  size = { w: 0, h: 0 };
  insets: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** Kept until the reader moves the camera, so that the shot survives a change of size. */
  private aim: (() => Shot) | undefined;
  private readonly tween = new Tween();

  constructor(private readonly moved: () => void) {}

  /** The part of the stage that no panel covers. */
  get area(): Box {
    const { top, right, bottom, left } = this.insets;
    return { x: left, y: top, w: this.size.w - left - right, h: this.size.h - top - bottom };
  }

  shoot(aim: () => Shot, animate: boolean): void {
    this.aim = aim;
    this.reframe(animate);
  }

  /** The shot that the camera holds, unless the reader has moved it. */
  get aimed(): (() => Shot) | undefined {
    return this.aim;
  }

  /** Whether the middle of a box is in sight once the camera has reached its shot. */
  frames(box: Box): boolean {
    const { area } = this;
    const { x, y, scale } = this.aim ? frame(this.aim(), this.bounds, area) : this.pose;
    const [across, down] = [
      x + (box.x + box.w / 2) * scale - area.x,
      y + (box.y + box.h / 2) * scale - area.y,
    ];
    return across > 0 && across < area.w && down > 0 && down < area.h;
  }

  /** Frames the shot again if a point of the scene is about to leave the free area. */
  keepUpWith(point: Point): void {
    const { x, y } = this.toStage({ x: point[0], y: point[1], w: 0, h: 0 });
    const { area } = this;
    const off = Math.max(Math.abs((x - area.x) / area.w - 0.5), Math.abs((y - area.y) / area.h - 0.5));
    if (off < 0.32 || this.tween.running || !this.aim) return;
    const pose = frame(this.aim(), this.bounds, area);
    if (Math.hypot(pose.x - this.pose.x, pose.y - this.pose.y) > 1) this.go(pose, true);
  }

  reframe(animate: boolean): void {
    if (this.size.w === 0) return;
    this.go(this.aim ? frame(this.aim(), this.bounds, this.area) : this.pose, animate);
  }

  toScene([x, y]: Point): Point {
    return [(x - this.pose.x) / this.pose.scale, (y - this.pose.y) / this.pose.scale];
  }

  toStage(box: Box): Box {
    const { x, y, scale } = this.pose;
    return { x: x + box.x * scale, y: y + box.y * scale, w: box.w * scale, h: box.h * scale };
  }

  pan(dx: number, dy: number, animate = false): void {
    this.steer({ ...this.pose, x: this.pose.x + dx, y: this.pose.y + dy }, animate);
  }

  /** Zooms about a point of the stage, or the middle of its free area. */
  zoom(factor: number, about?: Point): void {
    const { area, bounds, pose } = this;
    const [x, y] = about ?? [area.x + area.w / 2, area.y + area.h / 2];
    const farthest = Math.min(0.7 * Math.min(area.w / bounds.w, area.h / bounds.h), pose.scale);
    const scale = clamp(pose.scale * factor, farthest, closestZoom);
    const ratio = scale / pose.scale;
    this.steer({ x: x - (x - pose.x) * ratio, y: y - (y - pose.y) * ratio, scale }, false);
  }

  /** Pans just far enough to bring a box of the scene into the free area. */
  reveal(box: Box): void {
    const [shown, area] = [this.toStage(box), this.area];
    const shift = (start: "x" | "y", size: "w" | "h") =>
      Math.max(
        area[start] - shown[start],
        Math.min(0, area[start] + area[size] - shown[start] - shown[size]),
      );
    const [dx, dy] = [shift("x", "w"), shift("y", "h")];
    if (dx || dy) this.pan(dx + Math.sign(dx) * margin, dy + Math.sign(dy) * margin, true);
  }

  dispose(): void {
    this.tween.stop();
  }

  /** The reader's own move. Some of the scene always stays in sight. */
  steer({ x, y, scale }: Pose, animate: boolean): void {
    const { area, bounds } = this;
    const keep = (at: number, start: "x" | "y", size: "w" | "h") =>
      clamp(
        at,
        area[start] + 60 - (bounds[start] + bounds[size]) * scale,
        area[start] + area[size] - 60 - bounds[start] * scale,
      );
    this.aim = undefined;
    this.go({ x: keep(x, "x", "w"), y: keep(y, "y", "h"), scale }, animate);
  }

  private go(to: Pose, animate: boolean): void {
    const from = this.pose;
    this.tween.run(animate ? 550 : 0, (share) => {
      const between = (key: keyof Pose) => from[key] + (to[key] - from[key]) * share;
      this.pose = { x: between("x"), y: between("y"), scale: between("scale") };
      this.moved();
    });
  }
}
