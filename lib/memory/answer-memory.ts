import { z } from "zod";
import { findEntry } from "@/db/stores/entries";
import { listFactsFrom } from "@/db/stores/facts";
import { findIndexed } from "@/db/stores/search-index";
import { notFound } from "@/engine/errors";
import { guidanceOf } from "@/engine/guidance/guidance";
import { withJournal } from "@/lib/chat/conversations";
import { requireConversation } from "@/lib/chat/require-conversation";
import { catchUp } from "@/lib/digest/digest";
import { viewFact } from "@/lib/facts/facts";
import { factReply } from "@/lib/facts/schemas";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readNamed } from "@/lib/search/recall";
import { searchResult } from "@/lib/search/schemas";
import { asResult } from "@/lib/search/search";
import { seedsOfAnswer } from "@/lib/seeds/seeds-of-answer";

const seedLines = z.object({
  index: z.int(),
  label: z.string(),
  lines: z.array(z.object({ id: z.string(), text: z.string(), untrusted: z.boolean().optional() })),
});

export const answerMemoryReply = z.object({
  private: z.boolean(),
  recalled: z.array(searchResult).describe("What the model was told of, best first, as it now stands"),
  gone: z.int().describe("How many more it was told of, which have since been deleted or superseded"),
  seeds: z
    .array(seedLines)
    .describe("The lines that it was told from the memory seeds, as far as they still stand"),
  noted: seedLines.optional().describe("The line that a seed keeps of it"),
  facts: z.array(factReply).describe("Those that it saved"),
  searchable: z.array(z.string()).describe("The ids of the answer and its message, if they are in memory"),
});

export type AnswerMemory = z.infer<typeof answerMemoryReply>;

/** What an answer took from memory, and what it left there. */
export async function readAnswerMemory(
  user: UserRuntime,
  conversationId: string,
  id: string,
): Promise<AnswerMemory> {
  await catchUp(user);
  const [conversation, stored] = await Promise.all([
    requireConversation(user, conversationId),
    findEntry(user, conversationId, id),
  ]);
  const answer = stored && (await withJournal(user, conversationId, stored));
  if (!stored || answer?.role !== "assistant") throw notFound("answer");

  const refs = guidanceOf(answer.parts)?.recalled ?? [];
  const exchange = stored.parentId ? [stored.parentId, id] : [id];
  const [{ told, saved }, recalled, facts, indexed] = await Promise.all([
    seedsOfAnswer(user, conversationId, answer),
    readNamed(user, refs),
    listFactsFrom(user, conversationId, [id]),
    findIndexed(
      user,
      exchange.map((messageId) => ({ conversationId, messageId })),
    ),
  ]);
  return {
    private: conversation.private,
    recalled: recalled.map((found) => asResult(found)),
    gone: refs.length - recalled.length,
    seeds: told
      .filter(({ lines }) => lines.length > 0)
      .map(({ index, label, lines }) => ({ index, label, lines })),
    noted: saved && { index: saved.index, label: saved.label, lines: [saved.line] },
    facts: facts.map(viewFact),
    searchable: exchange.filter((_, at) => indexed.has(at)),
  };
}
