import type { FileHandle } from "node:fs/promises";
import { FILE_LIMITS } from "@/engine/files/limits";
import { SNIFFED_BYTES } from "@/lib/attachments/upload-media-type";
import { readStart, readWhole } from "@/lib/workspace/folder";
import { kindByContent } from "./document-kind";
import { type Reading, readDocument, TOO_LARGE } from "./read-document";

/** Undefined if the file is not a document or a picture. `start` is its first `SNIFFED_BYTES`, if they have been read. */
export async function readIfDocument(
  file: FileHandle,
  name: string,
  signal?: AbortSignal,
  start?: Buffer,
): Promise<Reading | undefined> {
  const kind = await kindByContent(start ?? (await readStart(file, SNIFFED_BYTES)), name);
  if (!kind) return undefined;
  const bytes = await readWhole(file, FILE_LIMITS.documentBytes);
  return bytes ? readDocument(kind, bytes, signal) : TOO_LARGE;
}
