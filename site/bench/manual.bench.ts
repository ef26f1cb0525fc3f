// What it costs to open a chapter. BenchmarkServeAnEdit in site/bench_test.go times an edit under `serve`.
import type { Request } from "@playwright/test";
import { expect, phone, test } from "../e2e/support";
import { chapterPaths } from "../e2e/support/manual";
import { gzippedKilobytes, report } from "./support";

interface LayoutShift extends PerformanceEntry {
  value: number;
  sources: { node: Node | null }[];
}

test("a chapter is at most 80 KB gzipped, before playbacks and search", async ({ page, context }) => {
  const paths = await chapterPaths(page);
  // No playback is in so low a window.
  await page.setViewportSize({ width: 1440, height: 120 });
  // A route turns the cache off, so that each chapter is a first visit.
  await context.route("**", (route) => route.continue());
  let largest = { path: "", kilobytes: 0 };
  for (const path of paths) {
    const files = new Set([path]);
    const keep = (request: Request) => {
      const { pathname } = new URL(request.url());
      if (pathname.startsWith("/assets/")) files.add(pathname);
    };
    page.on("request", keep);
    await page.goto(path);
    // The notes load last, and they count.
    await expect(page.locator("[data-notes-toggle]")).toBeVisible();
    page.off("request", keep);
    const kilobytes = await gzippedKilobytes(page, files);
    if (kilobytes > largest.kilobytes) largest = { path, kilobytes };
  }
  report(`The largest of ${paths.length} chapters, ${largest.path}: gzipped`, largest.kilobytes, "KB", 80);
});

for (const viewport of [{ width: 1440, height: 900 }, phone]) {
  test(`no chapter shifts its layout at ${viewport.width} px`, async ({ page }) => {
    const paths = await chapterPaths(page);
    await page.setViewportSize(viewport);
    // What moves inside a playing playback is the point of it, so they are loaded paused.
    await page.emulateMedia({ reducedMotion: "reduce" });
    let worst = 0;
    for (const path of paths) {
      await page.goto(path);
      await expect(page.locator("[data-notes-toggle]")).toBeVisible();
      for (const playback of await page.locator("figure.playback").all()) {
        await playback.evaluate((figure) => figure.scrollIntoView());
        await expect(playback).toHaveClass(/is-live/);
      }
      const { shift, moved } = await page.evaluate(async () => {
        for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: "layout-shift", buffered: true });
        const shifts = observer.takeRecords() as LayoutShift[];
        return {
          shift: shifts.reduce((sum, { value }) => sum + value, 0),
          moved: shifts.flatMap(({ sources }) =>
            sources.map(({ node }) => node?.parentElement?.outerHTML.slice(0, 120)),
          ),
        };
      });
      expect.soft(shift, `layout shift of ${path}, in ${moved}`).toBe(0);
      worst = Math.max(worst, shift);
    }
    report(`The largest layout shift of a chapter at ${viewport.width} px`, worst, "", 0);
  });
}
