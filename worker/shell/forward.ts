// Carries a request from the front Worker to a Durable Object, and the answer back.
import { type Answer, type Payload, unpack } from "./answer";

/** One byte more than the handler takes, so that it is the handler that refuses. */
const BODY_CAP = 64 * 1024 + 1;

/** The headers that the handler reads, as Go writes their names. */
const HEADERS = ["Cf-Access-Jwt-Assertion", "Content-Type", "Origin", "Pipebook-Notebook", "Sec-Fetch-Site"];

/** The same as the handler's, for answers that never reach it. */
export const API_HEADERS = {
  "Cache-Control": "no-store",
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
  "Content-Type": "application/json",
  "X-Content-Type-Options": "nosniff",
};

export function errorResponse(status: number, message: string): Response {
  return Response.json({ message }, { status, headers: API_HEADERS });
}

export async function forward(
  request: Request,
  url: URL,
  serve: (head: string, body: Payload) => Promise<Answer>,
): Promise<Response> {
  const head = [request.method, url.protocol.slice(0, -1), url.host, url.pathname, url.search.slice(1)];
  for (const name of HEADERS) {
    const value = request.headers.get(name);
    if (value !== null) head.push(`${name}:${value}`);
  }
  try {
    const answer = unpack(await serve(head.join("\n"), await readCapped(request)));
    return new Response(answer.body, answer);
  } catch (error) {
    console.error(error);
    return errorResponse(500, "the notes database failed: try again");
  }
}

async function readCapped(request: Request): Promise<Payload> {
  if (!request.body) return "";
  // HTTP holds a body to its stated length, and one read is much cheaper than a stream.
  if (Number(request.headers.get("Content-Length") ?? Infinity) <= BODY_CAP) return request.bytes();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of request.body) {
    // The rest is read and dropped, so that a client that is still sending gets its 413.
    if (length < BODY_CAP) chunks.push(chunk.subarray(0, BODY_CAP - length));
    length += chunk.length;
  }
  const body = new Uint8Array(Math.min(length, BODY_CAP));
  let offset = 0;
  for (const chunk of chunks) {
    body.set(chunk, offset);
    offset += chunk.length;
  }
  return body;
}
