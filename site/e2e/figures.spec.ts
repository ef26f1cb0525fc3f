import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, type Page, test } from "@playwright/test";
import { expectNoSidewaysScroll, phone, root } from "./support";

// The build checks labels from its own measurements. These tests hold it to what a browser really draws.

let gallery = "";

test.beforeAll(() => {
  // The first run compiles the package.
  test.setTimeout(600_000);
  const file = test.info().outputPath("figures.html");
  mkdirSync(dirname(file), { recursive: true });
  execFileSync("go", ["test", "./render/figure", "-run", "TestBuiltInFigures", "-gallery", file], {
    cwd: root,
  });
  gallery = pathToFileURL(file).href;
});

function labelFlaws(page: Page): Promise<string[]> {
  return page.locator("svg.drawing:visible").evaluateAll((drawings: SVGSVGElement[]) =>
    drawings.flatMap((drawing) => {
      const frame = drawing.getBoundingClientRect();
      const scale = frame.width / drawing.viewBox.baseVal.width;
      const labels = [...drawing.querySelectorAll("text")].map((text) => ({
        name: `${drawing.closest("section")?.id}: ${text.textContent}`,
        box: text.getBoundingClientRect(),
        size: Number(text.getAttribute("font-size")) * scale,
      }));
      return labels.flatMap(({ name, box, size }, index) => {
        const touched = labels
          .slice(0, index)
          .filter(
            ({ box: b }) =>
              b.left < box.right && box.left < b.right && b.top < box.bottom && box.top < b.bottom,
          );
        const outside = Math.max(
          frame.left - box.left,
          box.right - frame.right,
          frame.top - box.top,
          box.bottom - frame.bottom,
        );
        return [
          ...touched.map((other) => `${name} touches ${other.name}`),
          ...(outside > 0.5 ? [`${name} is cut off`] : []),
          ...(size < 10 ? [`${name} is ${size} px`] : []),
        ];
      });
    }),
  );
}

for (const [layout, viewport] of Object.entries({ wide: { width: 1440, height: 900 }, narrow: phone })) {
  test(`every figure is legible in its ${layout} layout`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.goto(gallery);
    const figures = await page.locator("section").count();
    expect(figures).toBeGreaterThanOrEqual(22);
    await expect(page.getByRole("img")).toHaveCount(figures);
    await expect(page.locator(`.drawings-${layout} > svg:visible`)).toHaveCount(figures);
    expect(await labelFlaws(page)).toEqual([]);
    await expectNoSidewaysScroll(page);
  });
}

test("a figure follows the theme, and is darker in print", async ({ page }) => {
  await page.goto(gallery);
  const lightness = async (media: "screen" | "print", colorScheme: "light" | "dark") => {
    await page.emulateMedia({ media, colorScheme });
    const line = page.locator("#journey .tone-event > .d-line").first();
    const stroke = await line.evaluate((path) => getComputedStyle(path).stroke);
    return (stroke.match(/[\d.]+/g) ?? []).reduce((sum, channel) => sum + Number(channel), 0);
  };
  const light = await lightness("screen", "light");
  expect(await lightness("screen", "dark")).toBeGreaterThan(light);
  expect(await lightness("print", "dark")).toBeLessThan(light);
});
