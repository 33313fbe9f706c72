import { z } from "zod";
import { cleanText } from "@/engine/text/clean-text";
import { TRAIT_LIMITS, TRAIT_STATUSES } from "@/engine/traits/trait";
import { instant } from "@/lib/http/common-schemas";

/** One line, so that it cannot pass for another section of the system prompt. */
export const traitText = z
  .string({ error: "must be text" })
  .overwrite((text) =>
    cleanText(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  )
  .min(1, "cannot be empty")
  .max(TRAIT_LIMITS.chars, `must be at most ${TRAIT_LIMITS.chars} characters`);

export const traitBody = z.object({ text: traitText });

export const traitReply = z.object({
  id: z.string(),
  text: z.string(),
  status: z.enum(TRAIT_STATUSES),
  by: z.enum(["user", "agent"]),
  conversationId: z.string().nullable(),
  evidence: z
    .object({ messageId: z.string(), quote: z.string() })
    .nullable()
    .describe("The user's own words"),
  untrusted: z.boolean().describe("It was proposed in a conversation that had read outside content"),
  createdAt: instant,
});
