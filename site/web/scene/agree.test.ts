// The browser must arrange, route and paint a scene as Go does. render/scene/agree_test.go writes the facts.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Decoder } from "../trace/decode";
import { Frames } from "../trace/frames";
import { arrange, arrangementKey, boxOf, holds } from "./arrange";
import { cellBoxes, share } from "./grid";
import { layLanes } from "./lane";
import { add, type Layers, line, membersOf, paintCells, paintStock, readoutText, stockOf } from "./paint";
import { Router } from "./route";
import type { Scene, View } from "./scene";

const agreed: { scene: string; trace: string; facts: Record<string, string> } = JSON.parse(
  readFileSync(new URL("../../../render/scene/testdata/agreed.json", import.meta.url), "utf8"),
);
const view = (JSON.parse(agreed.scene) as Scene).views[0] as View;

function frameWith(settings: Record<string, string>) {
  const decoder = new Decoder();
  decoder.push(agreed.trace);
  return new Frames(decoder.finish(), { speed: 1, event: 0, settings }).at(1.5);
}

test("routes, cubes, cells, readouts and lanes are those of Go", () => {
  const frame = frameWith({});
  const arrangement = arrange(view, frame);
  const router = new Router(arrangement);
  const facts: Record<string, string> = {};
  const note = (owner: string, layers: Layers) => {
    for (const [name, d] of layers) if (d) facts[`${owner}: ${name}`] = d;
  };
  for (const from of arrangement.nodes) {
    for (const to of arrangement.nodes) {
      const route = router.route(from.id, to.id);
      if (route) facts[`${from.id} to ${to.id}`] = line(route.points);
    }
    const gauge = (key: string) => frame.gauge(from.shows, key) ?? 0;
    for (const mark of from.marks.filter((each) => holds(each.if, frame, from.shows))) {
      if (mark.kind === "label") facts[`${from.id}: label at ${mark.at[1]}`] = mark.text;
      if (mark.kind === "readout") facts[`${from.id}: ${mark.pieces[0]}`] = readoutText(mark, gauge);
      if (mark.kind === "cubes") note(from.id, paintStock(mark, stockOf(mark, frame, from.shows)));
      if (mark.kind === "cells")
        note(from.id, paintCells(cellBoxes(mark.box, +gauge("size")), membersOf(frame, from.shows, [])));
    }
  }
  for (const { pool, targets, spread } of arrangement.connections) {
    const pins = membersOf(frame, pool, []).map((member) => member.pin);
    const layers: Layers = new Map();
    for (const lane of layLanes(
      targets.map((target) => router.route(pool, target)),
      pins,
      spread,
    )) {
      add(layers, lane.look, line(lane.points));
    }
    note("lanes", layers);
  }

  expect(Object.keys(facts).sort()).toEqual(Object.keys(agreed.facts).sort());
  const number = /-?[\d.]+/g;
  for (const [name, want] of Object.entries(agreed.facts)) {
    const got = facts[name] ?? "";
    expect(got.replace(number, "#"), name).toBe(want.replace(number, "#"));
    // The browser starts from points that the JSON has rounded to a tenth, and rounds again.
    const wanted = want.match(number) ?? [];
    const errors = (got.match(number) ?? []).map((value, i) => Math.abs(Number(value) - Number(wanted[i])));
    expect(Math.max(0, ...errors), name).toBeLessThan(0.25);
  }
});

test("settings decide which parts exist", () => {
  const [few, many] = [frameWith({}), frameWith({ consumers: "5000", redistribution: "true" })];
  expect(arrangementKey(view, few)).not.toBe(arrangementKey(view, many));
  expect(boxOf(arrange(view, few), ["spare", "c4"])).toBeUndefined();
  const arrangement = arrange(view, many);
  expect(boxOf(arrangement, ["spare"])).toBeDefined();
  expect(boxOf(arrangement, ["c101"])).toBeUndefined();
  expect(new Router(arrangement).route("high", "c100")?.points.at(-1)).toEqual([704, 70 + 99 * 80]);
});

test("a few odd cubes stay exact beside many others", () => {
  expect(share([5000, 3, 0], 40)).toEqual([37, 3, 0]);
  expect(share([100, 100], 40)).toEqual([20, 20]);
});
