// Tokens are the outlines of the legend, given thickness. They face the camera, so that their shape always reads.

import { type BufferGeometry, ExtrudeGeometry, Group, ShaderMaterial, TorusGeometry } from "three";
import { SVGLoader } from "three/addons/loaders/SVGLoader.js";
import { svg } from "../../dom";
import type { Colour } from "../palette";
import type { Spot } from "../space";
import { Batch } from "./batch";
import { lighting, type Uniforms } from "./light";
import { plainFragment } from "./solids";

/** The one shape that is no token: a hoop of radius 1. */
export const hoop = "hoop";

const vertexShader = `
uniform vec2 viewport;
attribute vec4 place, paint;
centroid varying vec3 colour;
${lighting}
void main() {
  vec4 centre = viewMatrix * vec4(place.xyz, 1.);
  // It grows less than the model does, so that it shows from afar and hides little from close by.
  float scale = projectionMatrix[1][1] * viewport.y / 2. / -centre.z;
  vec3 point = position * place.w * pow(max(scale, .3), -.35);
  colour = lit(paint.rgb, normalize(vec3(normal.x, normal.z + .8 * normal.y, .7 * normal.y)), 1.);
  gl_Position = projectionMatrix * vec4(centre.xyz + point, 1.);
  // Drawn as if it were a little nearer, it does not sink into what it passes.
  vec4 nearer = projectionMatrix * vec4(centre.xyz + point + vec3(0., 0., 9.), 1.);
  gl_Position.z = nearer.z / nearer.w * gl_Position.w;
}`;

function extrude(d: string): BufferGeometry {
  const picture = svg("svg", {}, svg("path", { d: `M0 0${d}`, "fill-rule": "evenodd" }));
  const { paths } = new SVGLoader().parse(new XMLSerializer().serializeToString(picture));
  const bevel = { bevelSize: 1.3, bevelOffset: -1, bevelThickness: 1.4, bevelSegments: 1 };
  const shapes = paths.flatMap((path) => path.toShapes());
  // Half a turn about x puts the outline's y upwards.
  return new ExtrudeGeometry(shapes, { depth: 1, curveSegments: 4, ...bevel }).rotateX(Math.PI);
}

/** Draws tokens, with one call for each kind. */
export class Charms {
  readonly object = new Group();
  private readonly batches = new Map<string, Batch>();
  private readonly material: ShaderMaterial;

  constructor(
    uniforms: Uniforms,
    private readonly outlines: Readonly<Record<string, string>>,
  ) {
    this.material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader: plainFragment });
  }

  add(token: string, at: Spot, colour: Colour, size = 1): void {
    let batch = this.batches.get(token);
    if (!batch) {
      const outline = this.outlines[token] ?? this.outlines.event ?? "";
      const geometry = token === hoop ? new TorusGeometry(1, 0.17, 4, 20) : extrude(outline);
      batch = new Batch(geometry, this.material, ["place", "paint"]);
      this.batches.set(token, batch);
      this.object.add(batch.mesh);
    }
    batch.write(at[0], at[1], at[2], size);
    batch.write(colour[0], colour[1], colour[2], 1);
  }

  show(): void {
    for (const batch of this.batches.values()) batch.show();
  }
}
