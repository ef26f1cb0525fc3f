// The 2D diagram, as a reader meets it in the player. An address with `t` opens paused at that moment.

import type { Locator, Page } from "@playwright/test";
import { expect, phone, test } from "./support";

interface Console {
  ready: Promise<void>;
  seek(seconds: number): unknown;
  counts(): Record<string, number | string | null>;
}
type Player = { __sim: Console };

async function open(page: Page, query: string): Promise<void> {
  await page.goto(`/2d?${query}`);
  await page.waitForFunction(() => "__sim" in window);
  await page.evaluate(() => (window as unknown as Player).__sim.ready);
  await expect(page.locator(".stage2d [data-part]").first()).toBeAttached();
}

const seek = (page: Page, seconds: number) =>
  page.evaluate(async (to) => {
    await (window as unknown as Player).__sim.seek(to);
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  }, seconds);

const part = (page: Page, id: string) => page.locator(`.stage2d [data-part="${id}"]`);
const word = (within: Locator, text: string | RegExp) => within.getByText(text).filter({ visible: true });

async function boxOf(locator: Locator) {
  const box = await locator.boundingBox();
  if (!box) throw new Error(`${locator} is not drawn`);
  return { ...box, middle: { x: box.x + box.width / 2, y: box.y + box.height / 2 } };
}

/** Where the first shape of a path starts, in the window. */
function startOf(path: Locator) {
  return path.evaluate((element: SVGPathElement) => {
    const [x, y] = (element.getAttribute("d")?.match(/-?[\d.]+/g) ?? []).map(Number);
    const point = new DOMPoint(x, y).matrixTransform(element.getScreenCTM() ?? undefined);
    return { x: point.x, y: point.y };
  });
}

test("a region that fails turns grey, and the other's instance is promoted", async ({ page }) => {
  await open(page, "scenario=pipeline/18&t=19");
  await expect(word(part(page, "aurora-e1-1"), "WRITER")).toBeVisible();
  await expect(part(page, "e1-sqs")).not.toHaveClass(/is-down/);
  await seek(page, 22);
  await expect(part(page, "e1-sqs")).toHaveClass(/is-down/);
  await expect(part(page, "e2-sqs")).not.toHaveClass(/is-down/);
  await expect(word(part(page, "e1-b1"), "DOWN")).toBeVisible();
  await expect(word(part(page, "aurora-e2-1"), "PROMOTING")).toBeVisible();
  await seek(page, 28);
  await expect(word(part(page, "aurora-e2-1"), "WRITER")).toBeVisible();
  await seek(page, 19);
  await expect(part(page, "e1-sqs")).not.toHaveClass(/is-down/);
});

test("a broker that dies loses its connection lines to the others", async ({ page }) => {
  await open(page, "scenario=pipeline/9&view=artemis&t=19");
  const lines = async (pin: string) => {
    const paths = page.locator(".sc-connections").last().locator(`[class*="tone-pin-${pin}"]`);
    return (
      (await paths.evaluateAll((all) => all.map((path) => path.getAttribute("d")))).join().split("M").length -
      1
    );
  };
  expect(await lines("1")).toBeGreaterThan(0);
  expect(await lines("")).toBe(10);
  await seek(page, 27);
  await expect.poll(() => lines("1")).toBe(0);
  await expect.poll(() => lines("")).toBe(10);
});

test("a queue shows as many cubes as it holds", async ({ page }) => {
  await open(page, "scenario=pipeline/6&t=0");
  await seek(page, Number.POSITIVE_INFINITY);
  const cubes = await page.locator('[data-part$="-sqs-dlq"] .sc-cube').evaluateAll(
    (paths) =>
      paths
        .map((path) => path.getAttribute("d"))
        .join()
        .split("M").length - 1,
  );
  expect(cubes).toBeGreaterThan(0);
  expect(cubes).toBe(await page.evaluate(() => (window as unknown as Player).__sim.counts().sqsDlq));
});

test("a click opens a part, a link, a member of a pool or a moving event", async ({ page }) => {
  await open(page, "scenario=pipeline/25&t=0.6");
  const token = await startOf(page.locator(".sc-token.tone-event"));
  await page.mouse.click(token.x, token.y);
  await expect(page).toHaveURL(/event=\d+/);
  await expect(page.locator(".stage2d")).toHaveClass(/is-following/);

  await open(page, "scenario=pipeline/1&t=0");
  for (const id of ["e1-b2", "mirror-2", "e2-plate"]) {
    await part(page, id).click();
    await expect(page.locator(`[data-card="${id}"]`)).toBeVisible();
    await page.keyboard.press("Escape");
  }
  await part(page, "e1-consumers").hover();
  const cell = await startOf(part(page, "e1-consumers").locator(".sc-cell.is-idle"));
  await page.mouse.click(cell.x + 5, cell.y + 7);
  await expect(page).toHaveURL(/pin=e1-consumers&member=1\b/);
});

test("the keyboard reaches every part, and the members of a pool", async ({ page }) => {
  await open(page, "scenario=pipeline/32&t=0");
  const stop = page.locator('.stage2d [tabindex="0"]');
  await expect(stop).toHaveCount(1);
  await stop.focus();
  const reached = new Set<string | null | undefined>();
  for (let i = 0; i < 58; i++) {
    reached.add(await page.evaluate(() => document.activeElement?.getAttribute("data-part")));
    await page.keyboard.press("ArrowRight");
  }
  expect(reached.size).toBe(58);
  await part(page, "e1-b1").focus();
  await page.keyboard.press("ArrowDown");
  await expect(part(page, "e1-b2")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page.locator('[data-card="e1-b2"]')).toBeVisible();
  await part(page, "e1-consumers").focus();
  await page.keyboard.press("Shift+ArrowRight");
  await expect(page).toHaveURL(/pin=e1-consumers&member=1\b/);
});

test("a drag pans, the wheel zooms about the pointer, and a double click fits", async ({ page }) => {
  await open(page, "scenario=pipeline/1&t=0");
  const broker = part(page, "e1-b2");
  const [fitted, blank] = [await boxOf(broker), await boxOf(part(page, "e1-pods"))];
  await page.mouse.move(fitted.middle.x, fitted.middle.y);
  await page.mouse.down();
  await page.mouse.move(fitted.middle.x + 80, fitted.middle.y + 40, { steps: 4 });
  await page.mouse.up();
  const panned = await boxOf(broker);
  expect(panned.x - fitted.x).toBeCloseTo(80, 0);
  await expect(page).not.toHaveURL(/pin=/);
  await page.mouse.wheel(0, -100);
  await expect.poll(async () => (await boxOf(broker)).width).toBeGreaterThan(fitted.width * 1.1);
  expect(Math.abs((await boxOf(broker)).middle.x - panned.middle.x)).toBeLessThan(1);
  await page.mouse.dblclick(blank.middle.x + 80, blank.y - 60);
  await expect.poll(async () => (await boxOf(broker)).x).toBeCloseTo(fitted.x, 0);
});

test.describe("on a phone", () => {
  test.use({ viewport: phone, hasTouch: true, isMobile: true });

  test("it opens large enough to read, and two fingers zoom", async ({ page, context }) => {
    await open(page, "scenario=pipeline/1&t=5");
    const width = async () => (await boxOf(part(page, "e1-sqs"))).width;
    const before = await width();
    expect(before).toBeGreaterThan(78);
    const touch = await context.newCDPSession(page);
    const fingers = (apart: number) => [-apart, apart].map((dx, id) => ({ x: 195 + dx, y: 420, id }));
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
    for (const apart of [50, 60, 70, 80]) {
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(apart) });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(async () => (await width()) / before).toBeCloseTo(2, 1);
  });
});
