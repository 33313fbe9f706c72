import type { Change } from "@/db/scope";

/** What has been deleted of one conversation. */
export interface Gone {
  conversationId: string;
  /** Messages and answers. Absent if it is the whole conversation. */
  messageIds?: readonly string[];
}

/** Removes all that one part of memory drew from what is gone. It runs before the conversation's own rows are deleted. */
export type Forgetter = (change: Change, gone: readonly Gone[]) => Promise<void> | void;

/** The ids of the conversations that are gone whole. */
export const whollyGone = (gone: readonly Gone[]): string[] =>
  gone.flatMap(({ conversationId, messageIds }) => (messageIds ? [] : conversationId));

/** Whether what was drawn from these messages of a conversation has lost any of them. */
export const isGone = (
  gone: readonly Gone[],
  conversationId: string | null,
  ids: readonly (string | null | undefined)[],
) =>
  gone.some(
    (each) =>
      each.conversationId === conversationId && (each.messageIds?.some((id) => ids.includes(id)) ?? true),
  );
