import { z } from "zod";
import { FACT_LIMITS } from "@/engine/memory/fact";
import { cleanText } from "@/engine/text/clean-text";
import { instant, pageLimit } from "@/lib/http/common-schemas";

const line = (most: number) =>
  z
    .string({ error: "must be text" })
    .overwrite((text) => cleanText(text).replace(/\s+/g, " ").trim())
    .max(most, `must be at most ${most} characters`);

export const factText = line(FACT_LIMITS.chars).min(1, "must not be empty");
export const factTopic = line(FACT_LIMITS.topicChars);
export const factId = z.string().regex(/^[\w-]{1,128}$/, "must be a fact's id");

export const newFact = z.object({
  text: factText,
  topic: factTopic.nullish().describe("A newer fact with the same topic supersedes the older."),
});

export type NewFact = z.infer<typeof newFact>;

export const factsPage = z.object({
  before: factId.optional().describe("The last fact of the page before"),
  limit: pageLimit,
});

export const factReply = z.object({
  id: z.string(),
  text: z.string(),
  topic: z.string().nullable(),
  untrusted: z.boolean().describe("It was saved in a conversation that had read outside content"),
  superseded: z.boolean().describe("A newer fact has taken its place"),
  conversationId: z.string().nullable(),
  answerId: z.string().nullable(),
  createdAt: instant,
});
