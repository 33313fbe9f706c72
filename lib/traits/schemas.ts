import { z } from "zod";
import { TRAIT_LIMITS, TRAIT_STATUSES } from "@/engine/traits/trait";
import { instant, textLine } from "@/lib/http/common-schemas";

/** One line, so that it cannot pass for another section of the system prompt. */
export const traitText = textLine(TRAIT_LIMITS.chars).min(1, "cannot be empty");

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
