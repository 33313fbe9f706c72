import { z } from "zod";
import { type SearchOutcome, searchText } from "@/lib/workspace/search-text";
import { SKIPPED_FOLDERS } from "@/lib/workspace/walk-files";
import { defineTool } from "../context";
import { compilePattern, patternText } from "../pattern-argument";
import { oneLine } from "../wording";
import { folderPath, summarizePath } from "./path-argument";

const TIMEOUT_MS = 10_000;
const CAVEATS: Record<NonNullable<SearchOutcome["incomplete"]>, string> = {
  matches: "[There may be more matches than these. Narrow the pattern or the path.]",
  time: "[The search ran out of time. Simplify the pattern or narrow the path.]",
  unreadable: "[Some files or folders could not be searched.]",
};

export const searchFiles = defineTool({
  name: "search_files",
  description:
    "Search the text of workspace files (grep) for a JavaScript regex; a leading (?i) ignores case. " +
    `Skips ${SKIPPED_FOLDERS.join(", ")}.`,
  input: z.object({
    pattern: patternText.refine((text) => text !== "", "must be 1 to 2,000 characters"),
    path: folderPath.optional(),
  }),
  effect: "read",
  summarize: ({ pattern, path }) => `Search ${summarizePath(path)} for ${oneLine(pattern, 40)}`,

  async run({ pattern, path = "." }, { workspace, signal, commandTimeoutMs }) {
    const timeoutMs = Math.min(TIMEOUT_MS, commandTimeoutMs);
    const { matches, incomplete } = await searchText(await workspace(), {
      pattern: compilePattern(pattern),
      path,
      signal,
      timeoutMs,
    });
    const lines = incomplete ? [CAVEATS[incomplete], ...matches] : matches;
    return { text: lines.join("\n") || "No matches.", failed: incomplete === "time" };
  },
});
