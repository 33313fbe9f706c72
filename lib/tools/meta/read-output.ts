import { z } from "zod";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { listFailures } from "@/engine/shaping/shape-log";
import { pageOfOutput, READ_OUTPUT } from "@/engine/tools/shape-output";
import { defineTool } from "../context";
import { compilePattern, patternText } from "../pattern-argument";
import { oneLine } from "../wording";
import { searchOutput } from "./search-output";

const limit = LIMITS.pageOutputChars;

export const readOutput = defineTool({
  name: READ_OUTPUT,
  description:
    "Read the whole of an earlier tool result that was shortened, from a character offset. With `pattern` (a " +
    "regex), only the lines that match, each with its offset; with `failures`, only a log's failure lines.",
  input: z.object({
    id: z.string().max(100),
    offset: z.int().min(0).default(0),
    pattern: patternText.optional(),
    failures: z.boolean().optional(),
  }),
  effect: "read",
  capability: "core",
  outputChars: limit,
  summarize: ({ pattern }) =>
    pattern ? `Search a long result for ${oneLine(pattern, 40)}` : "Read more of a long result",

  async run({ id, offset, pattern, failures }, { storedOutput, signal }) {
    const stored = await storedOutput(id);
    if (!stored)
      throw new AppError(
        "not_found",
        `No shortened result has the id ${id}. Use the id that the result gave.`,
      );
    if (pattern) {
      const search = { pattern: compilePattern(pattern), offset, limit, signal };
      return { ...stored, text: await searchOutput(stored.text, search) };
    }
    if (failures) return { ...stored, text: listFailures(stored.text, offset, { limit, id }) };
    return { ...stored, text: pageOfOutput(stored.text, offset, limit) };
  },
});
