// The Worker of `make preview`: one local reader and no Access. It is a separate entry point, so no
// setting or request can turn the deployed Worker into it. Deployed by mistake, it would refuse
// every request, because the handler admits only the host name localhost.
import { DurableObject } from "cloudflare:workers";
import type { Answer, Payload } from "./answer";
import { migrate, serve } from "./bridge";
import { forward } from "./forward";

interface Env {
  ASSETS: Fetcher;
  NOTEBOOKS: DurableObjectNamespace<Notebook>;
}

export class Notebook extends DurableObject<Env> {
  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage);
  }

  serve(head: string, body: Payload): Answer {
    return serve(this.ctx.storage, ["loopback"], head, body);
  }
}

export default {
  fetch(request, env) {
    const url = new URL(request.url);
    if (!url.pathname.startsWith("/api/")) return env.ASSETS.fetch(request);
    return forward(request, url, (head, body) => env.NOTEBOOKS.getByName("local").serve(head, body));
  },
} satisfies ExportedHandler<Env>;
