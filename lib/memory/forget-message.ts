import { findEntry } from "@/db/stores/entries";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import { changeEngine } from "@/lib/digest/change-engine";
import type { UserRuntime } from "@/lib/runtime/caller";
import { forgetAll } from "./forgetters";

/** Takes messages out of memory. They stay in their conversation. */
export function forgetMessages(
  user: UserRuntime,
  conversationId: string,
  messageIds: string[],
): Promise<void> {
  return changeEngine(user, async (change) => {
    const entries = await Promise.all(messageIds.map((id) => findEntry(change, conversationId, id)));
    if (entries.includes(undefined)) throw notFound("message");
    await forgetAll(change, [{ conversationId, messageIds }]);
    change.audit(decision("message.forgotten", { conversationId, facts: { messages: messageIds.length } }));
  });
}
