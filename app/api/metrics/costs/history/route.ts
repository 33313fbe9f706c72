import { z } from "zod";
import { instant, pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { listSpendHistory } from "@/lib/spend/list-calls";
import { monthQuery } from "@/lib/spend/report-spend";

const call = z.object({
  id: z.string(),
  createdAt: instant,
  cause: z.string(),
  slot: z.string(),
  provider: z.string(),
  model: z.string(),
  conversationId: z.string().nullable(),
  outcome: z.string(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  cacheReadTokens: z.number(),
  cacheWriteTokens: z.number(),
  reasoningTokens: z.number(),
  costUsd: z.number().nullable().describe("Null when the model's price is not known"),
  estimated: z.boolean().describe("No usage was reported, so the figures are upper bounds"),
});

export const GET = route(
  {
    summary: "Every model call and paid tool call, newest first",
    query: z.object({
      month: monthQuery.shape.month.describe("In UTC; by default all"),
      before: z
        .string()
        .regex(/^[\w-]{1,64}$/, "must be a call's id")
        .optional()
        .describe("The last id of the page before"),
      limit: pageLimit,
    }),
    reply: z.object({ calls: z.array(call) }),
  },
  (caller, { query }) => listSpendHistory(caller, query),
);
