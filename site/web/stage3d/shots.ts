// From where the camera looks at the whole model, and at some of its parts.

import { union } from "../scene/arrange";
import type { Camera, Shot } from "./camera";
import type { Model } from "./model";
import { clamp, middle } from "./space";

/** Below this width a whole view is too small to read, so the camera opens on a piece of it. */
const phoneWidth = 600;

export function readableScale({ size }: Camera): number {
  return size.w < phoneWidth ? 0.66 : 0.42;
}

/** The whole model or, if that would be smaller than `least`, its start. */
export function overview(model: Model, least: number): Shot {
  const { x, y, h } = model.layout.bounds;
  const volumes = model.volumesOf([]);
  return { volumes, surroundings: volumes, lead: [x, y + h / 2], least, yaw: 0, pitch: 41 };
}

/** Some parts, from a little lower. The camera walks round as the story moves along the model. */
export function closeUp(model: Model, camera: Camera, parts: readonly string[]): Shot {
  const volumes = model.volumesOf(parts);
  const { bounds } = model.layout;
  const box = union(volumes.map((volume) => volume.box));
  const along = clamp((middle(box)[0] - bounds.x) / bounds.w, 0, 1);
  // A wide shot must stay square on, or it would have to be smaller.
  const yaw = Math.max(0, 1 - (1.4 * box.w) / bounds.w) * (4 + 10 * along);
  const lead = middle(union(model.volumesOf(parts.slice(0, 1)).map((volume) => volume.box)));
  return { volumes, surroundings: model.volumesOf([]), lead, least: readableScale(camera), yaw, pitch: 38 };
}
