// The targets of the 3D stage. docs/stage3d.md gives the method.
import type { Page } from "@playwright/test";
import { expect, test } from "../e2e/support";
import { countDrawCalls } from "../e2e/support/model";
import { openPlayer } from "../e2e/support/player";
import { gzippedKilobytes, percentile, report, scriptTimes } from "./support";

/** Long enough for the burst of scenario 26 to reach every part and drain. */
const SECONDS = 45;

async function assetsOf(page: Page, address: string): Promise<string[]> {
  await openPlayer(page, address);
  // Notes load a while after the first run, on both pages.
  await expect(page.getByRole("banner").getByRole("button", { name: /notes/i })).toBeVisible();
  const urls = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  return urls.filter((url) => url.includes("/assets/"));
}

test("downloads", async ({ page }) => {
  const flat = await assetsOf(page, "/2d?t=0");
  const added = (await assetsOf(page, "/?t=0")).filter((url) => !flat.includes(url));
  await expect(page.locator(".stage3d canvas")).toBeVisible();
  expect(added).not.toEqual([]);
  report("3D: gzipped, beyond the 2D player", await gzippedKilobytes(page, added), "KB", 220);
});

test("scenario 26", async ({ page, context }) => {
  await countDrawCalls(page);
  await openPlayer(page, "/?scenario=26&t=0");
  // Unlike the clock of the page, the thread's own does not count the time that a software renderer takes from it.
  const devtools = await context.newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const scriptSeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")
      ?.value ?? Number.NaN;

  const before = await scriptSeconds();
  await page.evaluate(() => window.drawCalls.splice(0));
  const times = await scriptTimes(page, SECONDS);
  const spent = (await scriptSeconds()) - before;
  const calls = await page.evaluate(() => window.drawCalls);
  report("3D, scenario 26: draw calls in a frame, most", percentile(calls, 1), "calls", 99);
  report("3D, scenario 26: script in a frame, mean CPU time", (1000 * spent) / calls.length, "ms", 4);
  report("3D, scenario 26: script in a frame, p95", percentile(times, 0.95), "ms", 4);
  report("3D, scenario 26: frames drawn", calls.length / SECONDS, "a second");
});
