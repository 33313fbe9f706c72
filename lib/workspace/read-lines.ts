import type { FileHandle } from "node:fs/promises";
import { fileError } from "./file-errors";
import { detectEncoding, loadCodecs } from "./text-encoding";

const CHUNK_BYTES = 1024 * 1024;
const MAX_LINE_CHARS = 500_000;
const CUT_MARK = " [The rest of this line is left out.]";

type Chunks = Iterable<Buffer> | AsyncIterable<Buffer>;

/** Each chunk is overwritten by the next. */
async function* largeChunksOf(file: FileHandle): AsyncGenerator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (await file.stat()).size + 1));
  for (;;) {
    const { bytesRead } = await file.read(buffer, 0, buffer.length);
    if (bytesRead === 0) return;
    yield buffer.subarray(0, bytesRead);
  }
}

async function decoderFor(start: Buffer) {
  const encoding = detectEncoding(start);
  if (!encoding) throw fileError("BINARY");
  return (await loadCodecs()).getDecoder(encoding);
}

/** The lines of a text file of any size, in batches, whatever its encoding and line breaks. */
export const readLines = (file: FileHandle, signal: AbortSignal) => linesIn(largeChunksOf(file), signal);

export async function* linesIn(chunks: Chunks, signal: AbortSignal): AsyncGenerator<string[]> {
  let decoder: Awaited<ReturnType<typeof decoderFor>> | undefined;
  let unfinished = "";
  let endedWithReturn = false;
  for await (const chunk of chunks) {
    decoder ??= await decoderFor(chunk);
    signal.throwIfAborted();
    const text = decoder.write(Buffer.from(chunk));
    const lines = (endedWithReturn ? text.replace(/^\n/, "") : text).split(/\r\n|\r|\n/);
    endedWithReturn = text.endsWith("\r");
    lines[0] = unfinished + lines[0];
    unfinished = (lines.pop() ?? "").slice(0, MAX_LINE_CHARS + 1);
    yield lines.map(cutLongLine);
  }
  unfinished += decoder?.end() ?? "";
  if (unfinished) yield [cutLongLine(unfinished)];
}

function cutLongLine(line: string): string {
  return line.length > MAX_LINE_CHARS ? line.slice(0, MAX_LINE_CHARS) + CUT_MARK : line;
}
