import { Group, ShaderMaterial } from "three";
import type { Box } from "../../scene/scene";
import type { Colour } from "../palette";
import type { Volume } from "../space";
import { Batch } from "./batch";
import { type GeometryName, geometries } from "./geometry";
import { lighting, type Uniforms } from "./light";

export interface Finish {
  /** Without one, a box, with its corners rounded by `radius`. A band is the wall of such a box. */
  readonly shape?: GeometryName;
  readonly radius?: number;
  /** The width of its top, as a share of its foot's. */
  readonly taper?: number;
  /** In radians, about y. */
  readonly turn?: number;
}

export interface Solid extends Volume, Finish {
  readonly colour: Colour;
}

export function solid(box: Box, bottom: number, height: number, colour: Colour, finish: Finish = {}): Solid {
  const { shape, radius, taper, turn } = finish;
  return { box, bottom, top: bottom + height, colour, shape, radius, taper, turn };
}

const vertexShader = `
attribute vec3 corner, chamfer;
attribute vec4 place, size, paint;
centroid varying vec3 colour;
${lighting}
void main() {
  float turn = place.w, radius = size.w, taper = paint.w;
  float bevel = min(1.3, .4 * min(radius, size.y));
  vec3 point = position * size.xyz + corner * radius + chamfer * bevel;
  point.xz *= mix(1., taper, position.y);
  vec3 facing = normal;
  facing.y += (1. - taper) * .5 * size.x / size.y * dot(normal.xz, normalize(position.xz + 1e-5));
  mat2 spin = mat2(cos(turn), -sin(turn), sin(turn), cos(turn));
  point.xz = spin * point.xz;
  facing.xz = spin * facing.xz;
  // Less of the sky reaches the foot of a wall.
  colour = lit(paint.rgb, normalize(facing), mix(.66, 1., max(position.y, normal.y)));
  gl_Position = projectionMatrix * viewMatrix * vec4(place.xyz + point, 1.);
}`;

export const plainFragment = "centroid varying vec3 colour; void main() { gl_FragColor = vec4(colour, 1.); }";

/** Wide corners need more faces to look round. */
function geometryFor(shape: GeometryName | undefined, rounding: number): GeometryName {
  if (shape === "band") return rounding < 5 ? "band" : "roundBand";
  return shape ?? (rounding === 0 ? "cube" : rounding < 5 ? "block" : "round");
}

/** Draws solids, with one call for each shape. */
export class Solids {
  readonly object = new Group();
  private readonly batches = new Map<GeometryName, Batch>();
  private readonly material: ShaderMaterial;

  constructor(uniforms: Uniforms) {
    this.material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader: plainFragment });
  }

  add({ box, bottom, top, colour, shape, radius = 0, taper = 1, turn = 0 }: Solid): void {
    const rounding = Math.min(radius, box.w / 2, box.h / 2);
    const batch = this.batch(geometryFor(shape, rounding));
    batch.write(box.x + box.w / 2, bottom, box.y + box.h / 2, turn);
    batch.write(box.w, top - bottom, box.h, rounding);
    batch.write(colour[0], colour[1], colour[2], taper);
  }

  show(): void {
    for (const batch of this.batches.values()) batch.show();
  }

  private batch(name: GeometryName): Batch {
    let batch = this.batches.get(name);
    if (!batch) {
      batch = new Batch(geometries[name](), this.material, ["place", "size", "paint"]);
      this.batches.set(name, batch);
      this.object.add(batch.mesh);
    }
    return batch;
  }
}
