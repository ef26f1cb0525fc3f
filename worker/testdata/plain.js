// The yardstick of BenchmarkLatency: the same signature check, Durable Object and queries, with no
// Go. It validates nothing, so it is no part of the product.
import { DurableObject } from "cloudflare:workers";
import { identify } from "../shell/access";
import { API_HEADERS } from "../shell/forward";

export class Notebook extends DurableObject {
  constructor(ctx, env) {
    super(ctx, env);
    ctx.storage.sql.exec(`
      CREATE TABLE IF NOT EXISTS notebook AS SELECT 0 AS rev;
      CREATE TABLE IF NOT EXISTS notes (id TEXT PRIMARY KEY, rev INTEGER UNIQUE, json TEXT)`);
  }

  list(since) {
    const { sql } = this.ctx.storage;
    const { rev } = sql.exec("SELECT rev FROM notebook").one();
    const rows = sql.exec("SELECT json FROM notes WHERE rev > ? ORDER BY rev LIMIT 200", since).toArray();
    return `{"rev":${rev},"more":false,"annotations":[${rows.map((row) => row.json)}]}`;
  }

  put(id, body) {
    const { sql } = this.ctx.storage;
    const { baseRev, ...note } = JSON.parse(body);
    const rev = sql.exec("SELECT rev FROM notebook").one().rev + 1;
    const [current] = sql.exec("SELECT rev FROM notes WHERE id = ?", id);
    if (current && current.rev !== baseRev) throw new Error("conflict");
    const json = JSON.stringify({ id, rev, ...note });
    sql.exec("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", id, rev, json);
    sql.exec("UPDATE notebook SET rev = ?", rev);
    return json;
  }
}

export default {
  async fetch(request, env) {
    const { reader } = await identify(request, env);
    const url = new URL(request.url);
    const notebook = env.NOTEBOOKS.getByName(reader);
    const json =
      request.method === "PUT"
        ? await notebook.put(url.pathname.split("/").pop(), await request.text())
        : await notebook.list(Number(url.searchParams.get("since")));
    return new Response(json, { headers: API_HEADERS });
  },
};
