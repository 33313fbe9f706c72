import { z } from "zod";
import type { MetricValues } from "@/engine/edcm/metric";

const side = z.object({
  slot: z.string().optional(),
  model: z.string().optional(),
  text: z.string(),
  promptTokens: z.number().optional().describe("The estimate of its first prompt"),
  directives: z.array(z.string()).describe("Those that the model was given"),
  metrics: (z.record(z.string(), z.number()) as z.ZodType<MetricValues>).describe(
    "EDCM's reading of the conversation with this answer as its last. One with nothing to measure is left out",
  ),
  calls: z.array(
    z.object({
      tool: z.string(),
      summary: z.string(),
      state: z.string(),
      asked: z.boolean().describe("It needed an approval"),
      notInRecord: z.boolean(),
    }),
  ),
  notices: z.array(z.object({ level: z.enum(["hmmm", "error"]), code: z.string(), text: z.string() })),
  modelMs: z.number().describe("The time in its own model calls, without tools and approvals"),
  inputTokens: z.int(),
  outputTokens: z.int(),
  costMicros: z.int().nullable(),
  estimated: z.boolean(),
});

const comparisonSchema = z.object({
  original: side,
  replay: side,
  operators: z
    .object({ delta: z.number(), decision: z.enum(["merge", "softfork", "fork"]), contested: z.string() })
    .nullable()
    .describe("How far apart the two answers' operator vectors are. Null unless both have any"),
});

export type Side = z.infer<typeof side>;
export type Comparison = z.infer<typeof comparisonSchema>;

export const replaySchema = comparisonSchema.extend({
  id: z.string(),
  conversationId: z.string(),
  answerId: z.string(),
  createdAt: z.iso.datetime(),
  status: z
    .enum(["running", "done", "continue", "steered", "stopped", "failed", "interrupted"])
    .describe("`interrupted`: the server that ran it died"),
  settings: z.record(z.string(), z.unknown()).describe("Those that were changed for it"),
});

export type Replay = z.infer<typeof replaySchema>;
