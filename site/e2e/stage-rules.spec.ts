// Each thing that the legend explains is drawn, in a run where it happens, on the part where it happens.
import { expect, test } from "./support";
import { openPlayer, visit } from "./support/player";

const on = (part: string, mark: string) => `[data-part="${part}"] ${mark}`;
const tokens = (...names: string[]) => names.map((name) => `.sc-token.tone-${name}`);

const RULES: Readonly<Record<string, readonly string[]>> = {
  "scenario=18": [
    ...tokens("event", "message", "copy", "ack", "request", "sql", "ok", "fail", "dead", "archive"),
    ".sc-ask",
    on("e2-sqs", ".sc-cube.is-dim"),
    on("e2-b1", ".sc-cube.tone-message"),
    on("e2-b1", ".sc-cube.tone-copy"),
    '[data-part="e1-b1"].is-down .sc-cube',
    on("e2-consumers", ".sc-cell.is-waiting"),
    on("e2-consumers", ".sc-cell.is-failed"),
    on("e2-consumers", ".sc-cap.tone-pin-2"),
    on("e2-api", ".sc-hatch"),
    on("e2-api", ".sc-load"),
    on("aurora-e2-1", ".sc-cube.is-hollow"),
  ],
  "step=11": [...tokens("poison"), on("e1-pods", ".sc-cell.is-failed")],
  "scenario=1&set=readPath=true&do=10:kill+e2-1&do=10:outage+e1": [
    ...tokens("query"),
    on("e2-query-api", ".sc-hatch"),
    on("e2-query-api", ".sc-load"),
    '[data-part="e2-ui-center"].is-failing .sc-body',
  ],
  "scenario=edge/6": [on("edge", ".sc-row.is-blocked")],
  "scenario=bus/2": [...tokens("retry"), on("c1-buffer", ".sc-cube.is-hollow")],
};

test("each display rule shows within the first half minute of its run", async ({ page }) => {
  await openPlayer(page, "/2d?panel=0&t=0");
  for (const [query, marks] of Object.entries(RULES)) {
    await visit(page, `/2d?panel=0&${query}`, 0);
    const unseen = await page.evaluate(async (marks) => {
      const drawn = (mark: string) =>
        [...document.querySelectorAll(mark)].some((path) => path.getAttribute("d"));
      for (let tenths = 0; tenths < 300 && marks.length > 0; tenths += 2) {
        await window.__sim.seek(tenths / 10);
        marks = marks.filter((mark) => !drawn(mark));
      }
      return marks;
    }, marks);
    expect.soft(unseen, query).toEqual([]);
  }
});
