import { z } from "zod";
import type { Verdict } from "@/engine/brain/parts";
import { STAGE_ROLES, type StageRole } from "@/engine/brain/preset";
import type { PromptSizes } from "@/engine/context/prompt-sizes";
import type { MetricValues } from "@/engine/edcm/metric";
import type { GuidancePart } from "@/engine/guidance/guidance";

// A bundle holds a timeline, and must verify in every later release: a new field here has to be optional.

type Guidance = Omit<GuidancePart, "type">;

const instant = z.iso.datetime();
const micros = z.int().nullable().describe("Micro-dollars. Null when the price is not known");
const usage = z.object({
  input: z.int(),
  cacheRead: z.int(),
  cacheWrite: z.int(),
  output: z.int(),
  reasoning: z.int(),
});

const step = z.object({
  depth: z
    .int()
    .min(0)
    .describe("0 for the agent itself. A sub-agent's or a stage's steps follow it, one deeper"),
  offsetMs: z.number().nullable().describe("From `startedAt`. Null for a step that was not timed"),
  durationMs: z.number().nullable(),
  costMicros: micros,
});

const guidanceStep = step.extend({
  kind: z.literal("guidance"),
  guidance: z
    .looseObject({})
    .describe("What the engine decided before the first round") as z.ZodType<Guidance>,
});

const modelStep = step.extend({
  kind: z.literal("model"),
  slot: z.string(),
  model: z.string(),
  state: z.enum(["open", "done", "too-long", "stopped", "failed", "interrupted"]),
  gaveWay: z.enum(["fallback", "overflow"]).optional(),
  wordsOnly: z.boolean().optional(),
  retries: z.array(z.string()).describe("Why each earlier attempt failed"),
  usage: usage.optional(),
  estimated: z
    .boolean()
    .describe("The provider reported no usage, so this is the most that it can have cost"),
  prompt: z
    .object({
      tokens: z.number(),
      window: z.number(),
      pruned: z.number(),
      sizes: (z.record(z.string(), z.number()) as z.ZodType<PromptSizes>).optional(),
    })
    .optional()
    .describe("In estimated tokens"),
  text: z.string().describe("What the model wrote in this round"),
});

const chargeStep = step.extend({
  kind: z.literal("charge"),
  cause: z.string().describe("Such as summary, title, or tool for a paid service"),
  model: z.string().optional(),
  estimated: z.boolean(),
  afterwards: z.boolean().describe("It was settled after the answer, and is not in the answer's cost"),
});

const hookStep = step.extend({
  kind: z.literal("hook"),
  hookId: z.string(),
  point: z.enum(["before_turn", "before_generate", "before_tool"]),
  action: z.enum(["allow", "amend", "block", "fail"]),
  text: z.string().optional().describe("What it gave the model to read"),
});

const approval = z.object({
  id: z.string(),
  reason: z.string(),
  status: z.enum(["pending", "approved", "denied", "withdrawn"]),
  askedAt: instant.optional(),
  decidedAt: instant.optional(),
  decidedBy: z.string().optional().describe("The actor on the chain. Only the user can decide"),
});

const toolStep = step.extend({
  kind: z.literal("tool"),
  callId: z.string(),
  tool: z.string(),
  summary: z.string(),
  state: z.enum(["pending", "running", "done", "failed", "refused", "denied", "skipped", "stopped"]),
  input: z.unknown(),
  output: z.string().optional(),
  sentinels: z.array(z.object({ sentinel: z.string(), passed: z.boolean() })),
  approval: approval.optional(),
  rules: z.array(z.string()).optional().describe("The “Always allow” rules that spared a question"),
});

const noticeStep = step.extend({
  kind: z.literal("notice"),
  level: z.enum(["hmmm", "error"]),
  code: z.string(),
  text: z.string(),
});

const stageStep = step.extend({
  kind: z.literal("stage"),
  slot: z.string(),
  state: z.enum(["open", "done", "continue", "steered", "stopped", "failed"]),
  facts: z.object({
    preset: z.string(),
    role: z.enum(Object.keys(STAGE_ROLES) as StageRole[]),
    name: z.string().describe("Its model's"),
    weight: z.number(),
    timedOut: z.boolean().optional(),
    metrics: (z.record(z.string(), z.number()) as z.ZodType<MetricValues>).optional(),
  }),
});

const verdictStep = step.extend({
  kind: z.literal("verdict"),
  facts: z.looseObject({}).describe("How far apart the drafts were") as unknown as z.ZodType<Verdict>,
});

const timelineStep = z.discriminatedUnion("kind", [
  guidanceStep,
  modelStep,
  chargeStep,
  hookStep,
  toolStep,
  noticeStep,
  stageStep,
  verdictStep,
]);

export const timelineSchema = z.object({
  conversationId: z.string(),
  answerId: z.string(),
  status: z.enum(["running", "waiting", "done", "continue", "steered", "stopped", "failed"]),
  startedAt: instant,
  endedAt: instant.nullable(),
  question: z
    .array(z.object({ id: z.string(), text: z.string(), files: z.array(z.string()) }))
    .describe("The messages that it answered"),
  answer: z.string(),
  costMicros: micros.describe("The answer's cost: the sum of its steps, but for those that came afterwards"),
  totalMicros: micros.describe("The sum of all its calls in the ledger"),
  ledgerIds: z.array(z.string()).describe("The ids of those calls"),
  steps: z.array(timelineStep),
});

export type Timeline = z.infer<typeof timelineSchema>;
export type Step = z.infer<typeof timelineStep>;
export type StepOf<Kind extends Step["kind"]> = Extract<Step, { kind: Kind }>;

export const stepsOfKind = <Kind extends Step["kind"]>(steps: readonly Step[], kind: Kind) =>
  steps.filter((each): each is StepOf<Kind> => each.kind === kind);

export const isAfterwards = (each: Step) => each.kind === "charge" && each.afterwards;

/** Null if any of the prices is not known. */
export function costOf(steps: readonly Pick<Step, "costMicros">[]): number | null {
  return steps.reduce<number | null>(
    (sum, { costMicros }) => (sum === null || costMicros === null ? null : sum + costMicros),
    0,
  );
}
