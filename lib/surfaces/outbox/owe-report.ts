import type { Change } from "@/db/scope";
import type { Conversation } from "@/db/stores/conversations";
import { findLink } from "@/db/stores/surface-links";
import { queueLetter } from "@/db/stores/surface-outbox";

/** A turn that a0p begins in a conversation is answered where its user last wrote, if that was a chat app. */
export async function oweReport(
  change: Change,
  { id, address }: Conversation,
  turnId: string,
): Promise<void> {
  if (!address) return;
  const link = await findLink(change.db, address.surface, address.accountId);
  if (link?.userId === change.userId)
    queueLetter(change, address, { kind: "answer", conversationId: id, turnId, from: 0 });
}
