import { randomUUID } from "node:crypto";
import type { HalfStored } from "@/db/schema/imports";
import type { Scope } from "@/db/scope";
import { findExistingEntries } from "@/db/stores/imported-conversations";
import type { ReadConversation, ReadMessage } from "@/engine/import/conversation";
import { digestsOf, entryIdOf } from "./digests";
import { findImported, findOwnEntries } from "./find-stored";

export interface PlannedMessage extends ReadMessage {
  id: string;
  parentId: string | null;
  digest: string;
  at: number;
  isActive: boolean;
}

/** Where a conversation goes, and what of it is still to be stored. */
export interface Plan extends HalfStored {
  conversation: ReadConversation;
  /** Its row has been made. */
  exists: boolean;
  first: string;
  messages: PlannedMessage[];
  missing: PlannedMessage[];
}

/** An undated message takes the time of the one before. Versions are shown in order of time, so theirs must differ. */
function timesOf({ messages, createdAt }: ReadConversation, now: number): number[] {
  const start = createdAt ?? messages.find(({ at }) => at)?.at ?? now;
  const times: number[] = [];
  const taken = new Set<string>();
  for (const { at, parent, version } of messages) {
    const time = at ?? (parent === null ? undefined : times[parent]) ?? start;
    times.push(taken.has(`${parent} ${time}`) || at === undefined ? time + version : time);
    taken.add(`${parent} ${time}`);
  }
  return times;
}

export async function planConversation(
  scope: Scope,
  run: { id: string; createdAt: Date; fetched: boolean },
  read: ReadConversation,
  resumed: HalfStored | null,
): Promise<Plan> {
  const conversation = run.fetched ? { ...read, outside: true, private: false } : read;
  // What was fetched must not be able to add to a conversation of the user's own, by its content or by its id.
  const digests = digestsOf(conversation.outside ? `${scope.userId} outside` : scope.userId, conversation);
  const [own, imported] = await Promise.all([
    run.fetched ? new Set<string>() : findOwnEntries(scope, conversation),
    findImported(scope, run.id, conversation, digests),
  ]);
  const storedId = resumed?.conversationId ?? (own.size > 0 ? conversation.sourceId : imported);
  const conversationId = storedId ?? randomUUID();

  const times = timesOf(conversation, run.createdAt.getTime());
  const idOf = entryIdOf(conversationId);
  const messages: PlannedMessage[] = [];
  for (const [index, message] of conversation.messages.entries()) {
    const { sourceId = "", parent } = message;
    const digest = digests.each[index] ?? "";
    messages.push({
      ...message,
      untrusted: message.untrusted || conversation.outside === true,
      id: own.has(sourceId) ? sourceId : idOf(digest),
      parentId: parent === null ? null : (messages[parent]?.id ?? null),
      digest,
      at: times[index] ?? 0,
      isActive: index < conversation.active,
    });
  }
  const wanted = storedId ? messages.map(({ id }) => ({ conversationId, id })) : [];
  const existing = await findExistingEntries(scope, wanted);
  return {
    conversation,
    conversationId,
    isNew: resumed?.isNew ?? !storedId,
    exists: Boolean(storedId),
    first: digests.first,
    messages,
    missing: messages.filter(({ id }) => !existing.has(id)),
  };
}
