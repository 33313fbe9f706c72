import { Readable } from "node:stream";
import { toWebStream } from "./web-stream";

/** A file for the browser to save. Its name must be a0p's own, never a user's words. */
export function download(name: string, mediaType: string, content: string | AsyncIterable<string>): Response {
  const body =
    typeof content === "string" ? content : toWebStream(Readable.from(content, { objectMode: false }));
  return new Response(body, {
    headers: {
      "content-type": `${mediaType}; charset=utf-8`,
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "no-store",
    },
  });
}

export const JSON_LINES = "application/x-ndjson";

export async function* asJsonLines(pages: AsyncIterable<readonly unknown[]>): AsyncGenerator<string> {
  for await (const page of pages) yield page.map((line) => `${JSON.stringify(line)}\n`).join("");
}

export const jsonLinesDownload = (name: string, pages: AsyncIterable<readonly unknown[]>): Response =>
  download(name, JSON_LINES, asJsonLines(pages));
