import { expect, type Page } from "@playwright/test";

/** The path of each chapter, in the order of the contents page. */
export async function chapterPaths(page: Page): Promise<string[]> {
  await page.goto("/manual");
  const paths = await page
    .locator(".contents h2 a")
    .evaluateAll((links) => links.map((link) => (link as HTMLAnchorElement).pathname));
  expect(paths.length, "chapters").toBeGreaterThan(10);
  return paths;
}
