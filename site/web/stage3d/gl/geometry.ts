// The few shapes that the whole model is built of. Each is one unit wide, deep and high, and stands on y = 0.

import {
  BoxGeometry,
  BufferGeometry,
  CylinderGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  LatheGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

/**
 * A box with rounded corners and a chamfered top, which with full corners is a cylinder. Corners must not stretch
 * with the box, so the shader moves each vertex by `corner` times the radius and `chamfer` times the bevel.
 * Without a lid it is only the wall, for a band round another solid, where a top would be drawn and never seen.
 */
function block(steps: number, lid = true): BufferGeometry {
  const made = {
    position: [] as number[],
    normal: [] as number[],
    corner: [] as number[],
    chamfer: [] as number[],
  };
  const count = 4 * (steps + 1);
  // From the foot up: the wall, the chamfer and the top, which each have their own normals.
  const rings = [
    { y: 0, drop: 0, inset: 0, up: 0 },
    { y: 1, drop: 1, inset: 0, up: 0 },
    { y: 1, drop: 1, inset: 0, up: 0.7 },
    { y: 1, drop: 0, inset: 1, up: 0.9 },
    { y: 1, drop: 0, inset: 1, up: 1 },
  ];
  for (const { y, drop, inset, up } of rings) {
    for (let i = 0; i < count; i++) {
      const quarter = Math.floor(i / (steps + 1));
      const angle = ((quarter + (i % (steps + 1)) / steps) * Math.PI) / 2;
      const [x, z] = [Math.cos(angle), Math.sin(angle)];
      const [right, front] = [quarter % 3 === 0 ? 1 : -1, quarter < 2 ? 1 : -1];
      const out = Math.sqrt(1 - up * up);
      made.position.push(right / 2, y, front / 2);
      made.normal.push(x * out, up, z * out);
      made.corner.push(x - right, 0, z - front);
      made.chamfer.push(-x * inset, -drop, -z * inset);
    }
  }
  const index: number[] = [];
  for (let i = 0; i < count; i++) {
    const next = (i + 1) % count;
    for (const ring of lid ? [0, 2 * count] : [0]) {
      index.push(ring + i, ring + count + i, ring + next, ring + next, ring + count + i, ring + count + next);
    }
    if (lid && i > 0 && next > 0) index.push(4 * count, 4 * count + next, 4 * count + i);
  }
  const geometry = new BufferGeometry().setIndex(index);
  for (const [name, values] of Object.entries(made)) {
    geometry.setAttribute(name, new Float32BufferAttribute(values, 3));
  }
  return geometry;
}

/** Gives a shape without corners to round the attributes of a block. */
function rigid(geometry: BufferGeometry): BufferGeometry {
  const zeros = new Float32BufferAttribute(3 * geometry.getAttribute("position").count, 3);
  return geometry.deleteAttribute("uv").setAttribute("corner", zeros).setAttribute("chamfer", zeros);
}

function flat(geometry: BufferGeometry): BufferGeometry {
  const faces = geometry.toNonIndexed();
  faces.computeVertexNormals();
  return faces;
}

/** The twelve edges of a cube. */
function frame(): BufferGeometry {
  const thickness = 0.11;
  const edge = (1 - thickness) / 2;
  const bars = [-edge, edge].flatMap((a) =>
    [-edge, edge].flatMap((b) => [
      new BoxGeometry(1, thickness, thickness).translate(0, a, b),
      new BoxGeometry(thickness, 1, thickness).translate(a, 0, b),
      new BoxGeometry(thickness, thickness, 1).translate(a, b, 0),
    ]),
  );
  return mergeGeometries(bars).translate(0, 0.5, 0);
}

/** A tunnel along x. */
function arch(): BufferGeometry {
  const section = new Shape().moveTo(0.5, 0).absellipse(0, 0.35, 0.5, 0.65, 0, Math.PI).lineTo(-0.5, 0);
  section.lineTo(-0.38, 0).absellipse(0, 0.35, 0.38, 0.5, Math.PI, 0, true).lineTo(0.38, 0);
  return new ExtrudeGeometry(section, { depth: 1, bevelEnabled: false, curveSegments: 5 })
    .translate(0, 0, -0.5)
    .rotateY(Math.PI / 2);
}

/** A roof that rises along x. */
function wedge(): BufferGeometry {
  const section = new Shape().moveTo(-0.5, 0).lineTo(0.5, 0).lineTo(0.5, 1);
  return new ExtrudeGeometry(section, { depth: 1, bevelEnabled: false }).translate(0, 0, -0.5);
}

/** Turns pairs of a radius and a height about y. */
function turned(...profile: [number, number][]): BufferGeometry {
  return new LatheGeometry(
    profile.map((point) => new Vector2(...point)),
    24,
  );
}

export const geometries = {
  cube: () => rigid(new BoxGeometry().translate(0, 0.5, 0)),
  block: () => block(2),
  round: () => block(9),
  band: () => block(2, false),
  roundBand: () => block(9, false),
  frame: () => rigid(frame()),
  arch: () => rigid(arch()),
  wedge: () => rigid(wedge()),
  ball: () => rigid(new SphereGeometry(0.5, 16, 10).translate(0, 0.5, 0)),
  hexagon: () => rigid(flat(new CylinderGeometry(0.5, 0.5, 1, 6).translate(0, 0.5, 0))),
  /** It points along z. */
  arrow: () => rigid(flat(new CylinderGeometry(0.5, 0.5, 1, 3).translate(0, 0.5, 0))),
  ring: () => rigid(turned([0.5, 0], [0.5, 0.9], [0.5, 1], [0.45, 1], [0.45, 0.9], [0.45, 0])),
  /** The wall of a vessel. */
  tube: () =>
    rigid(turned([0.5, 0], [0.5, 0.97], [0.5, 1], [0.49, 1], [0.46, 1], [0.45, 1], [0.45, 0.97], [0.45, 0])),
};

export type GeometryName = keyof typeof geometries;
