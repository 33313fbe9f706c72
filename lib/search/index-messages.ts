import type { Change } from "@/db/scope";
import { findIndexed, readThreads, readTotals } from "@/db/stores/search-index";
import type { SearchableMessage } from "@/engine/search/item";
import { splitPassages } from "@/engine/search/passages";
import type { Place } from "@/engine/search/postings";
import { addPassages } from "./add-passages";

/**
 * Makes messages searchable, given in the order in which they were said. It passes over those that are indexed
 * already, and those of a private conversation.
 */
export async function indexMessages(change: Change, messages: readonly SearchableMessage[]): Promise<void> {
  if (messages.length === 0) return;
  const [totals, conversations, indexed] = await Promise.all([
    readTotals(change),
    readThreads(change, [...new Set(messages.map(({ conversationId }) => conversationId))]),
    findIndexed(change, messages),
  ]);
  let { threads } = totals;
  const next = new Map<string, Place>(
    conversations.map(({ id, thread, next }) => [id, { thread: thread ?? ++threads, position: next }]),
  );
  const seen = new Set<string>();
  const passages = messages.flatMap(({ text, at, sourceId = null, name = null, ...message }, index) => {
    const place = next.get(message.conversationId);
    // A message comes twice if it was answered twice.
    const key = JSON.stringify([message.conversationId, message.messageId]);
    if (!place || indexed.has(index) || seen.has(key)) return [];
    seen.add(key);
    return splitPassages(text).map((text, passage) => ({
      ...{
        ...message,
        sourceId,
        name,
        text,
        passage,
        at: new Date(at),
        factId: null,
        topic: null,
        outdated: false,
      },
      thread: place.thread,
      position: place.position++,
    }));
  });
  addPassages(change, { ...totals, threads }, passages);
}
