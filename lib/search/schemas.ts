import { z } from "zod";
import { cleanText } from "@/engine/text/clean-text";

const searchWords = z
  .string({ error: "is required" })
  .trim()
  .min(1, "is required")
  .max(2000, "must be at most 2000 characters")
  .transform(cleanText);

export const MOST_RESULTS = 100;
const LIMIT = `must be a whole number from 1 to ${MOST_RESULTS}`;

export const searchRequest = z.object({
  q: searchWords.describe("Words to find, or a question."),
  limit: z.coerce.number({ error: LIMIT }).int(LIMIT).min(1, LIMIT).max(MOST_RESULTS, LIMIT).default(10),
});

export const searchResult = z.object({
  kind: z.enum(["message", "fact"]),
  conversationId: z.string().nullable().describe("Null for a fact that the user wrote"),
  messageId: z.string().nullable().describe("For a fact, the answer that saved it"),
  sourceId: z
    .string()
    .nullable()
    .describe("The id that the message had in the file that it was imported from"),
  factId: z.string().nullable(),
  topic: z.string().nullable().describe("A fact's"),
  text: z.string().describe("The message, or of a long one the passage that matches best"),
  highlights: z.array(z.tuple([z.int(), z.int()])).describe("Where the matches in `text` start and end"),
  title: z.string().nullable().describe("The conversation's, unless its first message is forgotten"),
  role: z.enum(["user", "assistant"]).nullable(),
  name: z.string().nullable().describe("The speaker's, if an imported file gave one"),
  createdAt: z.iso.datetime(),
  untrusted: z.boolean().describe("It is outside content, or was written after reading some"),
});

export type SearchResult = z.infer<typeof searchResult>;

export const searchReply = z.object({
  results: z.array(searchResult),
  notice: z.string().optional().describe("Why the embedding model could not be used"),
});
