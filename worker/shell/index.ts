// The Worker that is deployed. Cloudflare serves the static assets itself, and sends /api/ here.
import { DurableObject } from "cloudflare:workers";
import { type AccessVars, accessSettings, identify } from "./access";
import type { Answer, Payload } from "./answer";
import { migrate, serve } from "./bridge";
import { errorResponse, forward } from "./forward";

interface Env extends AccessVars {
  ASSETS: Fetcher;
  NOTEBOOKS: DurableObjectNamespace<Notebook>;
}

/** One reader's notes. Its name is the reader's e-mail address. */
export class Notebook extends DurableObject<Env> {
  #owner?: string;

  serve(reader: string, head: string, body: Payload): Answer {
    if (this.#owner === undefined) {
      if (!this.env.NOTEBOOKS.idFromName(reader).equals(this.ctx.id)) throw new Error("wrong notebook");
      migrate(this.ctx.storage);
      this.#owner = reader;
    }
    const { issuer, audience } = accessSettings(this.env);
    return serve(this.ctx.storage, [issuer, audience, this.#owner], head, body);
  }
}

export default {
  async fetch(request, env) {
    const url = new URL(request.url);
    if (!url.pathname.startsWith("/api/")) return env.ASSETS.fetch(request);

    const verdict = await identify(request, env);
    if ("refused" in verdict) {
      const refusal = errorResponse(401, verdict.refused);
      // The reader goes back to the page, which says what went wrong, and is not left looking at JSON.
      if (url.pathname === "/api/login") refusal.headers.set("Refresh", `0; url=${nextPath(url)}`);
      return refusal;
    }
    const notebook = env.NOTEBOOKS.getByName(verdict.reader);
    return forward(request, url, (head, body) => notebook.serve(verdict.reader, head, body));
  },
} satisfies ExportedHandler<Env>;

/** The pattern is isSitePath of worker/note.go. */
function nextPath(url: URL): string {
  const next = url.searchParams.get("next") ?? "";
  return /^\/(?!\/)[!-[\]-~]*$/.test(next) ? next : "/manual";
}
