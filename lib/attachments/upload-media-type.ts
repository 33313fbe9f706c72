import path from "node:path";
import { detectEncoding } from "@/lib/workspace/text-encoding";

/** Enough to tell an office document from the zip that it is. */
export const SNIFFED_BYTES = 256 * 1024;

/** Formats that may consist of printable characters alone. */
const PRINTABLE_FORMATS = ["application/pdf", "application/rtf", "application/postscript"];
/** The name only chooses among harmless kinds of text: HTML and SVG stay plain text. */
const TEXT_TYPES: Record<string, string> = {
  ".csv": "text/csv",
  ".tsv": "text/tab-separated-values",
  ".md": "text/markdown",
  ".json": "application/json",
};

export async function mediaTypeOf(start: Uint8Array, filename: string): Promise<string> {
  const { fileTypeFromBuffer } = await import("file-type");
  const signed = (await fileTypeFromBuffer(start).catch(() => undefined))?.mime;
  if (signed && PRINTABLE_FORMATS.includes(signed)) return signed;
  // Text goes first: by signature, "BMW,…" is a bitmap and UTF-16 is MPEG audio.
  if (detectEncoding(start)) return TEXT_TYPES[path.extname(filename).toLowerCase()] ?? "text/plain";
  return signed ?? "application/octet-stream";
}
