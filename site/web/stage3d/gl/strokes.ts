// Lines that face the camera, and never get thinner than a pixel.

import { DoubleSide, PlaneGeometry, ShaderMaterial } from "three";
import type { Colour } from "../palette";
import { type Spot, span } from "../space";
import { Batch } from "./batch";
import type { Uniforms } from "./light";

export interface Pen {
  readonly colour: Colour;
  readonly width: number;
  readonly opacity?: number;
  /** The length of a dash with its gap. */
  readonly dash?: number;
  /** Fades towards its edges, as a shadow does. */
  readonly soft?: boolean;
}

const shared = "varying vec4 colour; varying vec4 stroke;";

const vertexShader = `
uniform vec2 viewport;
attribute vec4 start, end, paint, pen;
${shared}
void main() {
  mat4 camera = projectionMatrix * viewMatrix;
  vec4 a = camera * vec4(start.xyz, 1.), b = camera * vec4(end.xyz, 1.);
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * viewport + 1e-6);
  float share = position.x + .5, side = 2. * position.y;
  gl_Position = mix(a, b, share);
  float wanted = pen.x * projectionMatrix[1][1] * viewport.y / 2. / gl_Position.w;
  float width = clamp(wanted, 1., 2.2 * pen.x);
  // Half a pixel more on each side, in which the edge fades.
  gl_Position.xy += vec2(-along.y, along.x) * side * (width + 1.) / viewport * gl_Position.w;
  colour = vec4(paint.rgb, paint.a * sqrt(min(wanted, 1.)));
  stroke = vec4(side, width + 1., pen.y > 0. ? mix(start.w, end.w, share) / pen.y : 0., pen.z);
}`;

const fragmentShader = `
${shared}
void main() {
  float inside = 1. - abs(stroke.x);
  float edge = mix(min(1., inside * stroke.y / 2.), inside * inside * (3. - 2. * inside), stroke.w);
  gl_FragColor = vec4(colour.rgb, colour.a * edge * step(fract(stroke.z), .55));
}`;

export class Strokes {
  private readonly batch: Batch;

  constructor(uniforms: Uniforms) {
    const blended = { transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true };
    const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...blended });
    this.batch = new Batch(new PlaneGeometry(), material, ["start", "end", "paint", "pen"]);
  }

  get object() {
    return this.batch.mesh;
  }

  add(path: readonly Spot[], { colour, width, opacity = 1, dash = 0, soft = false }: Pen): void {
    let travelled = 0;
    for (let i = 1; i < path.length; i++) {
      const [from, to] = [path[i - 1] as Spot, path[i] as Spot];
      const length = span(from, to);
      if (length === 0) continue;
      this.batch.write(from[0], from[1], from[2], travelled);
      travelled += length;
      this.batch.write(to[0], to[1], to[2], travelled);
      this.batch.write(colour[0], colour[1], colour[2], opacity);
      this.batch.write(width, dash, Number(soft), 0);
    }
  }

  show(): void {
    this.batch.show();
  }
}
