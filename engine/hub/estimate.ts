import { estimateTokens } from "@/engine/context/estimate-tokens";
import { NO_TOKENS, type TokenUsage } from "@/engine/model/usage";
import { type Move, type Said, stagesOf } from "./moves";
import { type Plan, seatOf } from "./plan";
import { FRAME_TOKENS, fixedTokens } from "./prompt";
import type { HubEstimate } from "./views";

/** An answer's length cannot be foreseen, so the likely cost is for a few paragraphs. */
const USUAL_ANSWER_TOKENS = 500;
const TOKENS_PER_WORD = 1.5;

/** Whole micro-dollars, or null when the price is not known. */
type Pricing = (slotIdx: number, usage: TokenUsage) => number | null;

/** Plays the pattern through with answers of the given lengths. */
function costWith(plan: Plan, costOf: Pricing, lengthOf: (move: Move) => number): number {
  const history = plan.history.reduce((sum, { text }) => sum + estimateTokens(text), 0);
  const fixed = plan.seats.map((_, slotIdx) => fixedTokens(plan, slotIdx) + history);
  const said: Said[] = [];
  let micros = 0;
  for (const stage of stagesOf(plan)) {
    const answers = stage.map((move) => {
      const { slotIdx } = move.call;
      const { roomTokens, outputTokens } = seatOf(plan, slotIdx);
      const read = (move.reads(said) ?? []).reduce((sum, { tokens }) => sum + tokens + FRAME_TOKENS, 0);
      const input = Math.min((fixed[slotIdx] ?? 0) + read, roomTokens);
      const output = Math.min(Math.ceil(lengthOf(move)), outputTokens);
      micros += costOf(slotIdx, { ...NO_TOKENS, input, output }) ?? 0;
      return { call: move.call, text: "", tokens: output };
    });
    said.push(...answers);
  }
  return micros;
}

export function estimatePlan(plan: Plan, costOf: Pricing): Omit<HubEstimate, "leftMicros"> {
  const unpriced = plan.seats.filter((_, slotIdx) => costOf(slotIdx, NO_TOKENS) === null);
  return {
    calls: stagesOf(plan).flat().length,
    likelyMicros: costWith(plan, costOf, ({ words }) =>
      words ? words * TOKENS_PER_WORD : USUAL_ANSWER_TOKENS,
    ),
    longestMicros: costWith(plan, costOf, () => Number.POSITIVE_INFINITY),
    unpriced: [...new Set(unpriced.map(({ slot }) => slot))],
  };
}
