// Measuring pages, for the benchmarks.
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect } from "../e2e/support";

/** Prints a row of the Markdown table that cmd/bench starts. A figure past `most` fails, and the rest are still taken. */
export function report(work: string, measured: number, unit: string, most?: number): void {
  const figure = `${Number(measured.toPrecision(3))} ${unit}`;
  if (most === undefined) {
    console.log(`| ${work} | ${figure} | | |`);
    return;
  }
  console.log(`| ${work} | ${figure} | ${most} ${unit} | ${measured <= most ? "met" : "**missed**"} |`);
  expect.soft(measured, work).toBeLessThanOrEqual(most);
}

export function percentile(samples: readonly number[], share: number): number {
  expect(samples.length, "samples").toBeGreaterThan(0);
  return samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] as number;
}

/** The size of these files together, each gzipped on its own, in thousands of bytes. */
export async function gzippedKilobytes(page: Page, urls: Iterable<string>): Promise<number> {
  let bytes = 0;
  for (const url of new Set(urls)) bytes += gzipSync(await (await page.request.get(url)).body()).length;
  return bytes / 1000;
}

/** Plays for a while, and returns the milliseconds that the page's animation callbacks took in each frame. */
export function scriptTimes(page: Page, seconds: number): Promise<number[]> {
  return page.evaluate(async (seconds) => {
    const request = window.requestAnimationFrame;
    const frames = new Map<number, number>();
    window.requestAnimationFrame = (callback) =>
      request((frame) => {
        const began = performance.now();
        callback(frame);
        frames.set(frame, (frames.get(frame) ?? 0) + performance.now() - began);
      });
    window.__sim.play();
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
    window.__sim.pause();
    window.requestAnimationFrame = request;
    return [...frames.values()];
  }, seconds);
}
