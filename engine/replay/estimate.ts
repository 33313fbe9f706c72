import { z } from "zod";
import { quoteCall } from "@/engine/budget/quote";
import { guide } from "@/engine/guidance/guide";
import { asAmended } from "@/engine/hooks/amend-history";
import { NO_TOKENS } from "@/engine/model/usage";
import { psiModeOf } from "@/engine/psi/psi";
import { draftRound, routeRound } from "@/engine/turn/draft-round";
import { type AnswerPart, isRoundPart } from "@/engine/turn/entry";
import { readPromptFiles } from "@/engine/turn/prompt-files";
import type { Turn } from "@/engine/turn/turn";
import { costOf } from "@/engine/why/timeline";

export const replayEstimate = z.object({
  slot: z.string(),
  model: z.string(),
  rounds: z.int().describe("How many the original took"),
  likelyMicros: z
    .int()
    .nullable()
    .describe("If it goes as the original did. Null when the price is not known"),
  reservedMicros: z.int().nullable().describe("The most that its first call can cost"),
});

export type ReplayEstimate = z.infer<typeof replayEstimate>;

/** For an original that never got an answer out. */
const USUAL_OUTPUT_TOKENS = 500;

/** The original's rounds at the new model's prices, with the prompt as it would be now. It calls no model. */
export async function estimateReplay<Context>(
  unrun: Turn<Context>,
  original: readonly AnswerPart[],
): Promise<ReplayEstimate> {
  const amended = asAmended(unrun);
  const turn = {
    ...amended,
    journal: { ...amended.journal, parts: [...amended.journal.parts, guide(amended)] },
  };
  const [model] = routeRound(turn).chain;
  const draft = draftRound(turn, model, await readPromptFiles(turn, model));

  const rounds = original.filter(isRoundPart).filter(({ state }) => state === "done" || state === "too-long");
  const growth = draft.tokens - (rounds[0]?.context?.estimate ?? draft.tokens);
  const calls = (rounds.length > 0 ? rounds : [undefined]).map((round) => {
    const counted = round?.metered?.estimated ? undefined : round?.metered?.usage;
    const input = counted?.input ?? round?.context?.estimate ?? draft.tokens;
    const output = Math.min(counted?.output ?? USUAL_OUTPUT_TOKENS, draft.maxOutputTokens);
    return { costMicros: model.costOf({ ...NO_TOKENS, input: Math.max(input + growth, 1), output }) };
  });
  return {
    slot: model.slot,
    model: model.id,
    rounds: calls.length,
    // A check reads about what the last round did, and may write it all again.
    likelyMicros: costOf(psiModeOf(turn.settings) === "reflective" ? [...calls, ...calls.slice(-1)] : calls),
    reservedMicros: quoteCall(model, draft).price?.most ?? null,
  };
}
