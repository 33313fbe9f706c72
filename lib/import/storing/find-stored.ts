import type { Scope } from "@/db/scope";
import { findExistingEntries, findOrigins } from "@/db/stores/imported-conversations";
import type { ReadConversation } from "@/engine/import/conversation";
import { cleanText } from "@/engine/text/clean-text";
import { type Digests, entryIdOf } from "./digests";

/** a0p's own export names conversations and messages by their ids here. Gives those that are still there. */
export function findOwnEntries(scope: Scope, { format, sourceId, messages }: ReadConversation) {
  const isOurs = format === "messages" && sourceId !== undefined;
  const conversationId = cleanText(sourceId ?? "");
  const ids = isOurs ? messages.flatMap((message) => message.sourceId ?? []) : [];
  return findExistingEntries(
    scope,
    ids.map((id) => ({ conversationId, id: cleanText(id) })),
  );
}

/**
 * The id of the conversation that an earlier import made of this one. With an id of its own, it is known by that and its
 * first message. Without, one must be the start of the other, and two in the same file are one only if they are equal.
 */
export async function findImported(
  scope: Scope,
  importId: string,
  { sourceId }: ReadConversation,
  { each, first }: Digests,
): Promise<string | undefined> {
  const found = await findOrigins(scope, { importId, first, lasts: sourceId === undefined ? each : [] });
  if (found.length === 0 || sourceId !== undefined) return found[0]?.conversationId;

  const last = each.at(-1) ?? first;
  const equal = found.find((origin) => origin.last === last);
  if (equal) return equal.conversationId;

  const others = found.filter(({ met }) => !met);
  const ends = others.map(({ conversationId }) => ({ conversationId, id: entryIdOf(conversationId)(last) }));
  const existing = await findExistingEntries(scope, ends);
  const longer = ends.find(({ id }) => existing.has(id));
  const shorter = others
    .map((origin) => ({ ...origin, length: each.indexOf(origin.last) + 1 }))
    .filter(({ length }) => length > 0)
    .sort((a, b) => b.length - a.length);
  return (longer ?? shorter[0])?.conversationId;
}
