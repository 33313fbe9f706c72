import { z } from "zod";
import { RUN_STATUSES } from "@/engine/jobs/run";
import { lineUpSchema } from "./line-up";
import { PATTERN_IDS } from "./patterns";

const costMicros = z.int().nullable().describe("Whole micro-dollars. Null when it is not known");

const callSchema = z.object({
  id: z.string().describe("Unique in its run"),
  model: z.string().describe("The slot's key"),
  slotIdx: z.int().describe("Its place in `slots`. The synthesizer's or the game master's is their number"),
  role: z.enum(["player", "dm", "synthesizer", "council", "reaction"]),
  roundNum: z.int(),
  stepNum: z.int().describe("-1 for a synthesis or a narration. A reaction has its action's"),
  initiative: z.int().describe("The player's d20 for this round, or 0"),
});

const resultSchema = callSchema.extend({
  content: z.string().describe("The answer, or `[ERROR] ` and the error"),
  error: z.string().optional(),
  partial: z.string().optional().describe("What a call had written when it failed or was stopped"),
  notices: z.array(z.string()).describe("What was left out of its prompt, or cut off its answer"),
  responseTimeMs: z.int(),
  costMicros,
  estimated: z.boolean().describe("The provider reported no usage, so the cost is the most that it can be"),
});

export const hubRunSummary = z.object({
  id: z.string(),
  pattern: z.enum(PATTERN_IDS),
  title: z.string(),
  status: z.enum(RUN_STATUSES),
  conversationId: z.string().nullable(),
  createdAt: z.iso.datetime(),
});

export const hubRunSchema = hubRunSummary.extend({
  prompt: z.string(),
  lineUp: lineUpSchema,
  seats: z
    .array(z.object({ slot: z.string(), name: z.string(), model: z.string() }))
    .describe("By `slotIdx`"),
  calls: z.array(callSchema).describe("All that it makes, in order"),
  results: z.array(resultSchema).describe("Those that have ended, in order: all, once the run has"),
  costMicros: costMicros.describe("From the ledger, so with the calls that a crash or Stop cut off"),
  estimated: z.boolean().describe("Some call's cost is the most that it can be"),
  error: z.string().nullable().describe("Why the run as a whole ended early"),
  marked: z.boolean().describe("Outside content may have shaped its answers"),
  private: z.boolean(),
});

export const hubEvent = z.discriminatedUnion("type", [
  z.object({ type: z.literal("run"), run: hubRunSchema }).describe("First: the run as it stands"),
  z
    .object({ type: z.literal("start"), id: z.string() })
    .describe("A call begins, or begins anew after a crash"),
  z.object({ type: z.literal("text"), id: z.string(), text: z.string() }).describe("More of a call's answer"),
  z.object({ type: z.literal("result"), result: resultSchema }),
  z.object({ type: z.literal("end"), run: hubRunSchema }).describe("Last"),
]);

export const hubEstimate = z.object({
  calls: z.int(),
  likelyMicros: z.int().describe("With answers of a few paragraphs"),
  longestMicros: z.int().describe("If every answer ran to its limit"),
  unpriced: z.array(z.string()).describe("Slots whose price is not known, which the sums leave out"),
  leftMicros: z.int().nullable().describe("What the tightest spending limit leaves"),
});

export const savedLineUp = z.object({ id: z.string(), name: z.string(), lineUp: lineUpSchema });

export type HubCall = z.infer<typeof callSchema>;
/** The source spec's `ModelResult`, and more. */
export type HubResult = z.infer<typeof resultSchema>;
export type HubRunSummary = z.infer<typeof hubRunSummary>;
export type HubRun = z.infer<typeof hubRunSchema>;
export type HubEvent = z.infer<typeof hubEvent>;
export type HubEstimate = z.infer<typeof hubEstimate>;
export type SavedLineUp = z.infer<typeof savedLineUp>;
