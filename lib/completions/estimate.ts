import { z } from "zod";
import { quoteCall } from "@/engine/budget/quote";
import { measurePrompt } from "@/engine/context/measure-prompt";
import { NO_TOKENS } from "@/engine/model/usage";
import type { UserRuntime } from "@/lib/runtime/caller";
import { costMicros } from "./completion";
import { type PlainRequest, preparePlainCall } from "./plain-call";

/** An answer's length cannot be foreseen, so the likely cost is for a few paragraphs. */
const USUAL_ANSWER_TOKENS = 500;

const outlook = z.object({ inputTokens: z.int(), outputTokens: z.int(), costMicros });

export const estimateReply = z.object({
  slot: z.string(),
  model: z.string(),
  likely: outlook.describe(`The prompt as estimated, and an answer of up to ${USUAL_ANSWER_TOKENS} tokens`),
  worstCase: outlook.describe("What the budget would hold back for the call"),
});

/** Calls no model. */
export async function estimateCall(
  user: UserRuntime,
  request: PlainRequest,
): Promise<z.output<typeof estimateReply>> {
  const { model, prompt, maxOutputTokens } = await preparePlainCall(user, request);
  const quote = quoteCall(model, { ...request, prompt, maxOutputTokens });
  const input = measurePrompt(prompt, request.tools).tokens;
  const output = Math.min(maxOutputTokens, USUAL_ANSWER_TOKENS);
  return {
    slot: model.slot,
    model: model.id,
    likely: {
      inputTokens: input,
      outputTokens: output,
      costMicros: model.costOf({ ...NO_TOKENS, input, output }),
    },
    worstCase: {
      inputTokens: quote.inputTokens,
      outputTokens: quote.outputTokens,
      costMicros: quote.price?.most ?? null,
    },
  };
}
