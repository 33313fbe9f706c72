import { z } from "zod";

const totals = z.object({
  calls: z.number(),
  costUsd: z.number(),
  estimatedUsd: z.number().describe("The part of the cost that is an upper bound, as no usage was reported"),
  inputTokens: z.number().describe("Cached tokens included"),
  outputTokens: z.number().describe("Reasoning tokens included"),
  cachedTokens: z.number(),
  savedTokens: z.number().describe("Kept out of prompts by shaping and pruning"),
  unpricedTokens: z.number().describe("Of models whose price is not known, and so not in the cost"),
});

const groups = z.array(totals.extend({ key: z.string(), label: z.string() }));

export const spendReport = z.object({
  month: z.string().describe("YYYY-MM, in UTC"),
  limitUsd: z.number(),
  total: totals,
  byDay: groups,
  byModel: groups,
  byCause: groups,
  byConversation: groups.describe("The 50 dearest. A deleted one has an empty label"),
  forecast: z
    .object({ dailyUsd: z.number(), monthEndUsd: z.number(), limitReachedOn: z.string().nullable() })
    .nullable()
    .describe("At the pace of the last seven days; for the current month only"),
});

export type SpendReport = z.infer<typeof spendReport>;
export type SpendTotals = z.infer<typeof totals>;
export type SpendGroup = SpendReport["byDay"][number];
