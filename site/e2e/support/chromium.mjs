// Plain JavaScript, so that `node` can run install-chromium.mjs with nothing compiled.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser that PIPEBOOK_CHROMIUM names, or one on PATH. With neither, Playwright uses its own. */
export function findChromium() {
  if (process.env.PIPEBOOK_CHROMIUM) return process.env.PIPEBOOK_CHROMIUM;
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}
