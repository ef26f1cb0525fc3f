import { expect, test } from "@playwright/test";
import { Witness } from "./witness";

test("a painter runs again only when a gauge or a setting that it read has changed", () => {
  const witness = new Witness();
  const painted: string[] = [];
  const show = (gauges: Record<string, number>, mode: string) =>
    witness.repaint({ gauge: (_, key) => gauges[key], setting: () => mode }, ({ gauge, setting }) => {
      painted.push(`${gauge("queue", "visible")} ${setting("mode")}`);
    });
  show({ visible: 1, delayed: 0 }, "a");
  show({ visible: 1, delayed: 5 }, "a");
  show({ visible: 2, delayed: 5 }, "a");
  show({ visible: 2, delayed: 5 }, "b");
  witness.forget();
  show({ visible: 2, delayed: 5 }, "b");
  expect(painted).toEqual(["1 a", "2 a", "2 b", "2 b"]);
});
