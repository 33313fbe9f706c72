import { z } from "zod";
import { AppError } from "@/engine/errors";
import { LINE_BREAK } from "@/engine/files/line-breaks";
import type { Tool, ToolResult } from "@/engine/tools/tool";
import { keepSeenPicture } from "@/lib/attachments/seen-pictures";
import { SNIFFED_BYTES } from "@/lib/attachments/upload-media-type";
import type { Reading } from "@/lib/documents/read-document";
import { readIfDocument } from "@/lib/documents/read-open-file";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readStart, withFile } from "@/lib/workspace/folder";
import { linesIn, readLines } from "@/lib/workspace/read-lines";
import { withEntry } from "@/lib/workspace/with-entry";
import { displayPath } from "@/lib/workspace/workspace-path";
import { defineTool, type ToolContext } from "../context";
import { firstLinesOf } from "./first-lines";
import { filePath, summarizePath } from "./path-argument";

/** With one longest line on top, this still fits what the tool door keeps for paging. */
const MAX_CHARS = 400_000;

// Not `.int()`, which would put two sixteen-digit bounds into every prompt.
const count = z
  .number()
  .refine((value) => Number.isInteger(value) && value >= 0, "must be a whole number from 1");

const wanted = z.object({ path: filePath, offset: count.optional(), limit: count.optional() });
type Wanted = z.output<typeof wanted>;

export const readingTool = {
  name: "read_file",
  input: wanted,
  effect: "read",
  core: true,
  summarize: ({ path }) => `Read ${summarizePath(path)}`,
  shorten: ({ path, offset }, output) => firstLinesOf(path, offset || 1, output),
} satisfies Partial<Tool<ToolContext, Wanted>>;

// Models send 0 for an argument that they mean to leave out.
const select = async (lines: Batches, { offset, limit }: Wanted) => ({
  text: await selectLines(lines, offset || 1, limit || Infinity),
});

export async function resultOf(reading: Reading, input: Wanted, user: UserRuntime): Promise<ToolResult> {
  const path = displayPath(input.path);
  if (reading.as === "text") return select([reading.text.split(LINE_BREAK)], input);
  if (reading.as === "unread") throw new AppError("invalid", `${path} ${reading.why}`);
  return {
    text: `${path} is a picture of ${reading.width} × ${reading.height} pixels.`,
    picture: await keepSeenPicture(user, path, reading),
  };
}

export const readFile = defineTool({
  ...readingTool,
  description:
    "Read a workspace file (text, PDF, docx, xlsx, image), optionally `limit` lines from line `offset` (the first is 1).",

  run: async (input, { workspace, signal, user }) =>
    withEntry(await workspace(), input.path, ({ folder, name }) =>
      withFile(folder, name, async (file) => {
        const start = await readStart(file, SNIFFED_BYTES);
        const reading = await readIfDocument(file, name, signal, start);
        if (reading) return resultOf(reading, input, user);
        const isWhole = start.length < SNIFFED_BYTES;
        return select(isWhole ? linesIn([start], signal) : readLines(file, signal), input);
      }),
    ),
});

type Batches = Iterable<string[]> | AsyncIterable<string[]>;

async function selectLines(batches: Batches, offset: number, limit: number): Promise<string> {
  const selected: string[] = [];
  let lineNumber = 0;
  let chars = 0;
  for await (const lines of batches) {
    for (const line of lines) {
      if (++lineNumber < offset) continue;
      if (selected.length === limit || chars > MAX_CHARS) {
        return `${selected.join("\n")}\n[The file goes on at offset ${lineNumber}.]`;
      }
      selected.push(line);
      chars += line.length + 1;
    }
  }
  if (lineNumber === 0) return "(empty file)";
  if (lineNumber < offset)
    throw new AppError("invalid", `offset is past the file's last line, ${lineNumber}.`);
  return selected.join("\n");
}
