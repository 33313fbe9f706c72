import { z } from "zod";
import { AUTOMATION_LIMITS, AUTOMATION_STATUSES } from "@/engine/automation/automation";
import { isCleanText } from "@/engine/text/clean-text";
import { instant } from "@/lib/http/common-schemas";

const text = (most: number) =>
  z
    .string()
    .overwrite((words) =>
      words
        .replace(/^\uFEFF/, "")
        .replace(/\r\n?/g, "\n")
        .trim(),
    )
    .min(1, "is empty")
    .max(most, `must be at most ${most.toLocaleString("en")} characters`)
    .refine(isCleanText, "holds a NUL byte or half of a character");

const budgetUsd = z.number().min(0).max(1000).describe("The most that all of it may cost");

export const newAutomation = z.strictObject({
  spec: text(AUTOMATION_LIMITS.specChars).describe("In Markdown"),
  name: text(AUTOMATION_LIMITS.nameChars).optional().describe("By default, the spec's first heading"),
  slot: z.string().max(64).nullish().describe("By default, the slot for background work"),
  budgetUsd: budgetUsd.default(AUTOMATION_LIMITS.defaultUsd),
  requestId: z
    .string()
    .max(128)
    .regex(/^[\w-]+$/, "must be letters, digits and hyphens")
    .optional()
    .describe("Makes it harmless to send this twice"),
});
export type NewAutomation = z.infer<typeof newAutomation>;

export const goAhead = z.strictObject({
  steps: z
    .array(text(AUTOMATION_LIMITS.stepChars))
    .min(1, "must hold a step")
    .max(AUTOMATION_LIMITS.steps, `may be at most ${AUTOMATION_LIMITS.steps}`)
    .optional()
    .describe("In place of those that were proposed"),
  budgetUsd: budgetUsd.optional(),
});
export type GoAhead = z.infer<typeof goAhead>;

export const automationSummary = z.object({
  id: z.string().describe("Also that of its run"),
  name: z.string(),
  status: z.enum(AUTOMATION_STATUSES).describe("`proposed`: its steps wait for you to confirm them"),
  stepCount: z.int(),
  stepsDone: z.int(),
  createdAt: instant,
});

export const automationView = automationSummary.extend({
  spec: z.string(),
  steps: z.array(z.object({ text: z.string(), result: z.string().optional() })),
  slot: z.string().nullable(),
  budgetUsd,
  costMicros: z.int().nullable(),
  result: z.string().nullable(),
  error: z.string().nullable(),
  conversationId: z.string().nullable().describe("Where the agent works, once it has begun"),
  approval: z
    .object({ id: z.string(), summary: z.string() })
    .nullable()
    .describe("What the agent waits to be allowed"),
  canResume: z.boolean(),
});
