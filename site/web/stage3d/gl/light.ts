// One soft light, high to the left and a little in front, and the sky.

import { Vector2, Vector3 } from "three";

/** What every material of a stage shares. */
export function createUniforms() {
  return {
    shade: { value: new Vector3() },
    shadow: { value: new Vector3() },
    /** In CSS pixels. */
    viewport: { value: new Vector2(1, 1) },
  };
}

export type Uniforms = ReturnType<typeof createUniforms>;

/** How far a shadow falls along x and z for each unit of height. */
export const shadowFall = [0.72, 0.2] as const;

/** A face that looks up keeps its colour, so that the model agrees with the legend. */
export const lighting = `
uniform vec3 shade;
vec3 lit(vec3 colour, vec3 normal, float open) {
  float key = max(0., dot(normal, vec3(-.43, .72, .545)));
  float light = (.16 + .3 * normal.y + .75 * key) * open;
  return colour * mix(shade, vec3(1.), min(light, 1.)) + .5 * max(light - 1., 0.);
}`;
