import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { root } from "./pipebook";

/**
 * Starts the real Worker on workerd, behind a mock of Cloudflare Access, with the pages of `site`.
 * A request's reader is its cookie `reader`; with none, the API redirects to a sign-in page.
 */
export async function startAccess(
  ...site: [] | [string]
): Promise<{ url: string; stop(): Promise<unknown> }> {
  const child = spawn("go", ["run", "./worker/internal/accessrig", ...site], {
    cwd: root,
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const stop = () => {
    child.stdin.end();
    return closed;
  };
  for await (const url of createInterface(child.stdout)) return { url, stop };
  throw new Error("accessrig did not start");
}
