import type { ReadConversation } from "@/engine/import/conversation";
import { sha256 } from "@/lib/secrets/digest";

const digestOf = (...values: unknown[]) => sha256(JSON.stringify(values)).slice(0, 24);

export interface Digests {
  /** One for each message. It covers all before it on its branch, so equal digests mean equal pasts. */
  each: string[];
  /** Of the oldest message, which an edit on another branch leaves as it was. */
  first: string;
}

/** Nothing in them depends on a file's name or encoding. With an id of its own, a conversation may also change its title. */
export function digestsOf(userId: string, { sourceId, title, messages }: ReadConversation): Digests {
  const start = digestOf(userId, sourceId, sourceId === undefined && title);
  const each: string[] = [];
  const seen = new Set<string>();
  for (const { parent, role, name, text, at, sourceId: id } of messages) {
    const before = parent === null ? start : each[parent];
    let digest = digestOf(before, role, name, text, id, sourceId && id ? null : at);
    // Two versions of a message may be the same in every way.
    if (seen.has(digest)) digest = digestOf(digest, each.length);
    seen.add(digest);
    each.push(digest);
  }
  const oldest = messages.findIndex(({ parent, version }) => parent === null && version === 0);
  return { each, first: each[oldest] ?? start };
}

/** Conversations that begin alike share digests, and an answer's id must be unique among a user's. */
export function entryIdOf(conversationId: string): (digest: string) => string {
  const suffix = digestOf(conversationId).slice(0, 8);
  return (digest) => digest + suffix;
}
