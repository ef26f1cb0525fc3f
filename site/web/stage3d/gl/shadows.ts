// Shadows are worked out from the distance to a footprint. That is softer than a shadow map, and needs no second pass.

import { PlaneGeometry, ShaderMaterial } from "three";
import type { Volume } from "../space";
import { Batch } from "./batch";
import { shadowFall, type Uniforms } from "./light";

export interface Shadow extends Volume {
  readonly radius: number;
  /** The height of what it falls on. */
  readonly ground: number;
  readonly strength: number;
}

const shared = `
varying vec2 point;
varying vec4 shape;
varying vec2 heights;
const vec2 fall = vec2(${shadowFall});
float blur(float height) { return 1.5 + .42 * min(height, 50.); }`;

const vertexShader = `
attribute vec4 place, size, rise;
${shared}
void main() {
  shape = size;
  heights = rise.xy;
  float margin = max(7., blur(rise.y));
  point = mix(fall * rise.x - size.xy - margin, fall * rise.y + size.xy + margin, position.xz + .5);
  gl_Position = projectionMatrix * viewMatrix * vec4(place.xyz + vec3(point.x, .15, point.y), 1.);
}`;

const fragmentShader = `
uniform vec3 shadow;
${shared}
float away(float height) {
  vec2 beyond = abs(point - fall * height) - shape.xy + shape.z;
  return length(max(beyond, 0.)) + min(max(beyond.x, beyond.y), 0.) - shape.z;
}
float cover(float share) {
  float height = mix(heights.x, heights.y, share);
  return 1. - smoothstep(-blur(height), blur(height), away(height));
}
void main() {
  float thrown = .36 * cover(.3) + .34 * cover(.65) + .3 * cover(1.);
  float near = 1. - smoothstep(-2., 7., away(heights.x));
  float contact = near * near * (1. - smoothstep(0., 12., heights.x));
  gl_FragColor = vec4(shadow, shape.w * (thrown + .7 * contact));
}`;

export class Shadows {
  private readonly batch: Batch;

  constructor(uniforms: Uniforms) {
    const blended = { transparent: true, depthWrite: false };
    const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blended });
    this.batch = new Batch(new PlaneGeometry().rotateX(-Math.PI / 2), material, ["place", "size", "rise"]);
  }

  get object() {
    return this.batch.mesh;
  }

  add({ box, bottom, top, radius, ground, strength }: Shadow): void {
    const [x, z] = [box.w / 2, box.h / 2];
    this.batch.write(box.x + x, ground, box.y + z, 0);
    this.batch.write(x, z, Math.min(radius, x, z), strength);
    this.batch.write(bottom - ground, top - ground, 0, 0);
  }

  show(): void {
    this.batch.show();
  }
}
