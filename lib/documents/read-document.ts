import { LRUCache } from "lru-cache";
import { HOUR_MS } from "@/engine/calendar";
import { FILE_LIMITS } from "@/engine/files/limits";
import { formatBytes } from "@/engine/text/format-bytes";
import type { DocumentKind } from "./document-kind";
import { pdfText, spreadsheetText, withinLength, wordText } from "./document-text";
import { READER_LIMITS, runReader } from "./run-reader";

export type Reading =
  | { as: "text"; text: string }
  /** Upright, and no larger than a model looks at. The width and height are the original's. */
  | { as: "picture"; bytes: Buffer; mediaType: string; width: number; height: number }
  /** `why` goes on from the file's name: "is locked …". */
  | { as: "unread"; why: string };

const NAMES = { pdf: "PDF", word: "Word file", spreadsheet: "spreadsheet", picture: "picture" };

const unread = (why: string): Reading => ({ as: "unread", why });

export const TOO_LARGE = unread(
  `is over ${formatBytes(FILE_LIMITS.documentBytes)}, too large to read. Split it.`,
);

/** A long document is read a piece at a time, and an attachment in every turn. */
const readings = new LRUCache<string, Reading>({
  maxSize: 8 * 1024 * 1024,
  ttl: HOUR_MS,
  ttlAutopurge: true,
  sizeCalculation: (reading) =>
    200 +
    (reading.as === "text" ? 2 * reading.text.length : reading.as === "picture" ? reading.bytes.length : 0),
});

async function parse(kind: DocumentKind, bytes: Uint8Array, signal: AbortSignal): Promise<Reading> {
  if (kind === "heic") return unread("is a HEIC picture, which cannot be read. Save it as JPEG.");
  if (kind === "old-office") {
    return unread(
      "is locked with a password, or in an old Office format (.doc, .xls). Save it as .docx or .xlsx, without a password.",
    );
  }
  const parsed = await runReader({ kind }, bytes, signal);
  switch (parsed.kind) {
    case "pdf": {
      const text = pdfText(parsed);
      return text
        ? { as: "text", text: withinLength(text) }
        : unread("is a PDF with no text to read: its pages are scans or pictures.");
    }
    case "word":
      return { as: "text", text: withinLength(await wordText(parsed, signal)) };
    case "spreadsheet":
      return { as: "text", text: withinLength(spreadsheetText(parsed)) };
    case "picture": {
      const { base64, mediaType, width, height } = parsed;
      return { as: "picture", bytes: Buffer.from(base64, "base64"), mediaType, width, height };
    }
    case "locked":
      return unread("is encrypted, and needs a password. Save a copy without one.");
    case "damaged":
      return unread(`is cut off or damaged, and cannot be read as a ${NAMES[kind]}.`);
    case "too_much": {
      const { timeoutMs, maxBytes } = READER_LIMITS;
      return unread(
        `needs more than ${timeoutMs / 1000} s or ${formatBytes(maxBytes)} of memory to read. Split it, or make it smaller.`,
      );
    }
  }
}

/** The one reader behind read_file, attachments, fetch_url and the preview. */
export async function readDocument(
  kind: DocumentKind,
  bytes: Uint8Array,
  signal = new AbortController().signal,
): Promise<Reading> {
  if (bytes.length > FILE_LIMITS.documentBytes) return TOO_LARGE;
  const key = `${kind}:${Buffer.from(await crypto.subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)).toString("hex")}`;
  const reading = readings.get(key) ?? (await parse(kind, bytes, signal));
  readings.set(key, reading);
  return reading;
}
