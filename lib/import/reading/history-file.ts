import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { AppError } from "@/engine/errors";
import type { ImportProblem, ReadConversation } from "@/engine/import/conversation";

/** Bytes that can be read more than once: a file is checked whole before any of it is given out. */
export interface ByteSource {
  name: string;
  size: number;
  open(): AsyncIterable<Uint8Array>;
}

export interface HistoryFile extends ByteSource {
  /** An archive is read from its end, which a stream cannot do. */
  pathOrBytes: string | Buffer;
}

export type Found = { conversation: ReadConversation } | { problem: ImportProblem };

const CHUNK_BYTES = 65_536;

export function fileOfBytes(name: string, bytes: Buffer): HistoryFile {
  async function* open() {
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
      yield setImmediate(bytes.subarray(at, at + CHUNK_BYTES));
  }
  return { name, size: bytes.length, open, pathOrBytes: bytes };
}

export async function fileAt(name: string, path: string): Promise<HistoryFile> {
  const { size } = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    throw new AppError("not_found", "The uploaded file is gone from the server. Send it again.");
  });
  return { name, size, open: () => createReadStream(path), pathOrBytes: path };
}
