// Makes sure that the browser tests have a Chromium: one that is there, else Debian's, else Playwright's.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.mjs";

function succeeds(command, ...args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env }).status === 0;
}

function installFromDebian() {
  const apt = process.getuid?.() === 0 ? ["apt-get"] : ["sudo", "--non-interactive", "apt-get"];
  return (
    existsSync("/etc/debian_version") &&
    succeeds(...apt, "update") &&
    succeeds(...apt, "install", "--yes", "--no-install-recommends", "chromium", "fonts-liberation") &&
    // On Ubuntu the package only points to a snap, which a container cannot run.
    succeeds(findChromium() ?? "chromium", "--version")
  );
}

const found = findChromium();
if (found && !existsSync(found)) {
  console.error(`PIPEBOOK_CHROMIUM is ${found}, and there is no such file.`);
  process.exit(1);
}
const ready = found || existsSync(chromium.executablePath()) || installFromDebian();
if (!ready && !succeeds("npx", "playwright", "install", "chromium")) {
  console.error("Could not install Chromium. Install it yourself, or set PIPEBOOK_CHROMIUM to its path.");
  process.exit(1);
}
