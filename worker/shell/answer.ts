/** The same in worker/bridge. */
export const SEPARATOR = "\0";

/** A status, lines of headers and a body, joined. One string is the cheapest thing to return from an object. */
export type Answer = string;

export function unpack(answer: Answer): { status: number; headers: [string, string][]; body: string } {
  const [status, lines = "", body = ""] = answer.split(SEPARATOR);
  const headers = lines.split("\n").map((line) => line.split(/:(.*)/, 2) as [string, string]);
  return { status: Number(status), headers, body };
}
