import type { FileHandle } from "node:fs/promises";
import { fileError } from "./file-errors";
import { detectEncoding, loadCodecs } from "./text-encoding";

const CHUNK_BYTES = 1024 * 1024;
const MAX_LINE_CHARS = 500_000;
const CUT_MARK = " [The rest of this line is left out.]";

/** The lines of a text file of any size, in batches, whatever its encoding and line breaks. */
export async function* readLines(file: FileHandle, signal: AbortSignal): AsyncGenerator<string[]> {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (await file.stat()).size + 1));
  const nextChunk = async () => buffer.subarray(0, (await file.read(buffer, 0, buffer.length)).bytesRead);
  let chunk = await nextChunk();
  const encoding = detectEncoding(chunk);
  if (!encoding) throw fileError("BINARY");
  const decoder = (await loadCodecs()).getDecoder(encoding);

  let unfinished = "";
  let endedWithReturn = false;
  for (; chunk.length > 0; chunk = await nextChunk()) {
    signal.throwIfAborted();
    const text = decoder.write(Buffer.from(chunk));
    const lines = (endedWithReturn ? text.replace(/^\n/, "") : text).split(/\r\n|\r|\n/);
    endedWithReturn = text.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = (lines.pop() ?? "").slice(0, MAX_LINE_CHARS + 1);
    yield lines.map(cutLongLine);
  }
  unfinished += decoder.end() ?? "";
  if (unfinished) yield [cutLongLine(unfinished)];
}

function cutLongLine(line: string): string {
  return line.length > MAX_LINE_CHARS ? line.slice(0, MAX_LINE_CHARS) + CUT_MARK : line;
}
