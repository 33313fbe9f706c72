import { z } from "zod";
import { WINDOW } from "@/engine/edcm/directive";
import { LIMITS } from "@/engine/limits";
import { cleanText } from "@/engine/text/clean-text";

const MOST_CONSTRAINTS = 50;
const NO_RETRIEVAL = "a0p measures only the turns that it is given, and retrieves nothing";
const W_RANGE = `must be a whole number from ${WINDOW.min} to ${WINDOW.max}`;

/** Half a character has no canonical JSON form, which the report's hash needs. */
const text = () => z.string({ error: "must be text" }).overwrite(cleanText);
const upTo = (most: number) => text().max(most, `must be at most ${most.toLocaleString("en")} characters`);

const context = z.strictObject({
  window: z
    .strictObject({
      type: z.literal("turns", { error: 'must be "turns"' }).optional(),
      W: z.int({ error: W_RANGE }).min(WINDOW.min, W_RANGE).max(WINDOW.max, W_RANGE).optional(),
    })
    .optional(),
  retrieval: z
    .strictObject({
      mode: z.literal("none", { error: `must be "none": ${NO_RETRIEVAL}` }).optional(),
      sources: z.array(z.string()).max(0, `must be empty: ${NO_RETRIEVAL}`).optional(),
      top_k: z.literal(0, { error: `must be 0: ${NO_RETRIEVAL}` }).optional(),
    })
    .optional(),
  hygiene: z
    .strictObject({ strip_secrets: z.boolean().optional(), redact_keys: z.boolean().optional() })
    .optional(),
});

const aims = {
  goal: upTo(LIMITS.messageChars).nullish().describe("What the conversation is for"),
  constraints: z
    .array(upTo(LIMITS.messageChars))
    .max(MOST_CONSTRAINTS, `may hold at most ${MOST_CONSTRAINTS}`)
    .nullish()
    .describe('In plain English, such as "Answer in under 50 words"'),
};

export const evaluationRequest = z.object({
  turns: z.array(
    z.object({
      actor: upTo(100).trim().min(1, "must name the speaker").describe("`user`, `assistant` or any name"),
      text: text(),
    }),
  ),
  ...aims,
  thread_id: upTo(128).optional().describe("Given back in the report"),
  context: context.optional().describe("Without it, your own window setting applies"),
});

export const pastedRequest = z.object({ transcript: upTo(LIMITS.messageChars), ...aims });

export type EvaluationRequest = z.infer<typeof evaluationRequest>;
