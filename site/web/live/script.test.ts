import { expect, test } from "@playwright/test";
import type { Script } from "../player/catalog";
import { type Fork, NO_CHANGES } from "../player/state";
import { addedActions, firstDifference, scriptOf } from "./script";
import { rangeFor } from "./values";

const recorded: Script = {
  system: "pipeline",
  preset: "demo",
  seed: 7,
  duration: 60,
  settings: { rate: "2" },
  actions: [
    { at: 30, do: "restore e1" },
    { at: 20, do: "outage e1" },
  ],
};
const forked = (change: Partial<Fork>, seed: number | null = null) =>
  scriptOf(recorded, { seed, fork: { ...NO_CHANGES, ...change } });

test("the reader's action comes after the recording's at the same moment", () => {
  const { actions } = forked({ actions: [{ at: 20, do: "publish" }], without: [1] });
  expect(actions?.map((action) => action.do)).toEqual(["outage e1", "publish"]);
});

test("two scripts share their past up to the first thing that differs", () => {
  const from = (script: Script) => firstDifference(recorded, script);
  expect(from(forked({ endless: true, settings: { rate: "2" } }, 7))).toBe(Infinity);
  expect(from(forked({ actions: [{ at: 25, do: "publish" }] }))).toBe(25);
  expect(from(forked({ without: [1] }))).toBe(30);
  expect(from(forked({ duration: 90, actions: [{ at: 70, do: "publish" }] }))).toBe(60);
  expect([from(forked({}, 9)), from(forked({ settings: { rate: "3" } }))]).toEqual([0, 0]);
});

test("a run in progress can take added actions, and no other change", () => {
  const publish = { at: 20, do: "publish" };
  expect(addedActions(recorded, forked({ actions: [publish] }))).toEqual([publish]);
  expect(addedActions(recorded, forked({ without: [2] }))).toBeNull();
  expect(addedActions(recorded, forked({ duration: 90 }))).toBeNull();
  expect(addedActions(recorded, { ...recorded, actions: [publish, ...(recorded.actions ?? [])] })).toBeNull();
});

test("a slider widens to hold a production value", () => {
  const declared = { min: 0.1, max: 5, step: 0.1 };
  expect(rangeFor(declared, 0.5)).toBe(declared);
  expect(rangeFor(declared, 0.002)).toEqual({ min: 0, max: 0.008, step: 0.0001 });
  expect(rangeFor(declared, 50)).toEqual({ min: 0, max: 200, step: 1 });
});
