import { Decoder } from "./decode";

/** Fetches a file of the site. Its error is a sentence for the reader. */
export async function fetchFile(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => {
    throw new Error("The network did not answer.");
  });
  if (response.status === 404)
    throw new Error("A file is missing. The site may have been updated since this page opened.");
  if (!response.ok) throw new Error(`The server answered with status ${response.status}.`);
  return response;
}

export async function fetchJson<Data>(url: string): Promise<Data> {
  return (await fetchFile(url)).json();
}

/** Decodes a recording while it arrives. */
export async function fetchTrace(url: string): Promise<Decoder> {
  const decoder = new Decoder();
  const reader = (await fetchFile(url)).body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    decoder.push(piece.value);
  }
  return decoder;
}
