import { z } from "zod";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { LANGUAGE_NAMES, languageOf } from "@/lib/outline/languages";
import {
  type Declaration,
  OUTLINE_TIMEOUT_MS,
  openOutliner,
  readSource,
  type Source,
} from "@/lib/outline/open-outliner";
import { withEntry } from "@/lib/workspace/with-entry";
import { defineTool } from "../context";
import { filePath, summarizePath } from "./path-argument";

export const rangeOf = ({ first, last }: Declaration) => (first === last ? `${first}` : `${first}-${last}`);

async function outline(source: Source, signal: AbortSignal, timeoutMs: number): Promise<Declaration[]> {
  const deadline = AbortSignal.timeout(timeoutMs);
  const outliner = openOutliner();
  try {
    return await outliner.ask(source, AbortSignal.any([signal, deadline]));
  } catch (error) {
    if (signal.aborted) throw error;
    const why = deadline.aborted ? "took too long to parse" : "could not be parsed";
    throw new AppError("invalid", `The file ${why}. Use search_files or read_file.`);
  } finally {
    await outliner.end();
  }
}

export const fileOutline = defineTool({
  name: "file_outline",
  description:
    "Outline a source code or Markdown file: its structure of definitions (classes, functions, types) or headings, " +
    "each with the range of lines that read_file can fetch.",
  input: z.object({ path: filePath }),
  effect: "read",
  outputChars: LIMITS.pageOutputChars,
  summarize: ({ path }) => `Outline ${summarizePath(path)}`,

  async run({ path }, { workspace, signal, commandTimeoutMs }) {
    const language = languageOf(path);
    if (!language)
      throw new AppError(
        "invalid",
        `Outlines are for ${LANGUAGE_NAMES} files. Use search_files or read_file.`,
      );
    const lines = await withEntry(await workspace(), path, (entry) => readSource(entry, signal));
    const found = await outline({ language, lines }, signal, Math.min(OUTLINE_TIMEOUT_MS, commandTimeoutMs));
    const rows = found.map((each) => `${"  ".repeat(each.within.length)}${rangeOf(each)} ${each.signature}`);
    // Declarations that share a line would each repeat it.
    const distinct = rows.filter((row, at) => row.trimStart() !== rows[at - 1]?.trimStart());
    return { text: `[${lines.length} lines]\n${distinct.join("\n") || "No declarations or headings."}` };
  },
});
