import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { startServer } from "./pipebook";

export { pipebook, root, type Server, startServer } from "./pipebook";
export { expect };

export const phone = { width: 390, height: 844 };

interface Fixtures {
  /** A test fails on any console error or uncaught exception, unless it has pushed a pattern for it here. */
  expectedErrors: RegExp[];
}

interface WorkerFixtures {
  /** The site: PIPEBOOK_URL if it is set, else a `pipebook serve` of the checkout for this worker alone. */
  siteURL: string;
}

export const test = base.extend<Fixtures, WorkerFixtures>({
  siteURL: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      if (process.env.PIPEBOOK_URL) return use(process.env.PIPEBOOK_URL);
      const server = await startServer();
      try {
        expect(server.log()).not.toContain("The build failed");
        await use(server.url);
      } finally {
        await server.stop();
      }
    },
    // The first start compiles the program and its WebAssembly.
    { scope: "worker", timeout: 900_000 },
  ],

  baseURL: ({ siteURL }, use) => use(siteURL),

  expectedErrors: [
    async ({ context }, use) => {
      const expected: RegExp[] = [];
      const errors: string[] = [];
      context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      await use(expected);
      const unexpected = errors.filter((error) => !expected.some((pattern) => pattern.test(error)));
      expect(unexpected, "errors in the console").toEqual([]);
    },
    { auto: true },
  ],
});

/** Fails on any serious or critical violation that axe finds in the page as it is now. */
export async function expectAccessible(page: Page): Promise<void> {
  // Preloading style sheets would be a request that the Content-Security-Policy logs.
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  const grave = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
  expect(grave, "axe violations").toEqual([]);
}

/** Fails if the page is wider than its window. */
export async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const excess = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  expect(excess, "pixels of sideways scroll").toBe(0);
}
