import { expect, test } from "@playwright/test";
import { frame } from "./camera";

const bounds = { x: 0, y: 0, w: 1400, h: 760 };
const corner = { x: 1280, y: 20, w: 100, h: 60 };

test("the whole view is centred in the area that panels leave", () => {
  const pose = frame({ box: bounds, lead: bounds, least: 0 }, bounds, { x: 100, y: 50, w: 728, h: 600 });
  expect(pose).toEqual({ scale: 0.5, x: 114, y: 160 });
});

test("a small part is not magnified without end, and the view keeps to the scene", () => {
  const { x, y, scale } = frame({ box: corner, lead: corner, least: 0 }, bounds, {
    x: 0,
    y: 0,
    w: 1000,
    h: 600,
  });
  expect(scale).toBe(1.35);
  expect(x + bounds.w * scale).toBeCloseTo(986);
  expect(y).toBeCloseTo(14);
});

test("parts too far apart for a phone stay readable, with the first in sight", () => {
  const { x, scale } = frame({ box: bounds, lead: corner, least: 0.75 }, bounds, {
    x: 0,
    y: 0,
    w: 390,
    h: 600,
  });
  expect(scale).toBe(0.75);
  expect(x + corner.x * scale).toBeGreaterThan(0);
  expect(x + (corner.x + corner.w) * scale).toBeLessThan(390);
});
