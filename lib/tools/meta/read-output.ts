import { z } from "zod";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { pageOfOutput, READ_OUTPUT } from "@/engine/tools/shape-output";
import { defineTool } from "../context";

export const readOutput = defineTool({
  name: READ_OUTPUT,
  description: "Read on in an earlier tool result that was shortened, from a character offset.",
  input: z.object({ id: z.string().max(100), offset: z.int().min(0).default(0) }),
  effect: "read",
  outputChars: LIMITS.pageOutputChars,
  summarize: () => "Read more of a long result",

  async run({ id, offset }, { storedOutput }) {
    const stored = await storedOutput(id);
    if (!stored)
      throw new AppError(
        "not_found",
        `No shortened result has the id ${id}. Use the id that the result gave.`,
      );
    return { ...stored, text: pageOfOutput(stored.text, offset, LIMITS.pageOutputChars) };
  },
});
