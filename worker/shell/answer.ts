/** The same in worker/bridge. */
export const SEPARATOR = "\0";

/** A body stays bytes, so that the handler sees bad UTF-8. No body is "", which is cheaper to pass. */
export type Payload = Uint8Array | string;

/** A status, lines of headers and a body, joined. One string is the cheapest thing to return from an object. */
export type Answer = string;

export function unpack(answer: Answer): { status: number; headers: [string, string][]; body: string } {
  const [status, lines = "", body = ""] = answer.split(SEPARATOR);
  const headers = lines.split("\n").map((line) => {
    const colon = line.indexOf(":");
    return [line.slice(0, colon), line.slice(colon + 1)] as [string, string];
  });
  return { status: Number(status), headers, body };
}
