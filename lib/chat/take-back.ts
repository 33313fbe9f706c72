import { dropPins, moveHead } from "@/db/stores/conversations";
import { listMessagesFor, removeMessagesFor } from "@/db/stores/entries";
import { listOpenTurns, removeTurn } from "@/db/stores/turns";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import type { ChatMessage } from "@/engine/turn/chat-message";
import { toChatMessage } from "@/engine/turn/to-chat-message";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireConversation } from "./require-conversation";

/** Removes the messages that wait behind a turn, which goes on. No model has read them. They are handed back. */
export function takeBackWaiting(user: UserRuntime, id: string): Promise<{ messages: ChatMessage[] }> {
  return user.change(async (change) => {
    const [, open] = await Promise.all([requireConversation(change, id), listOpenTurns(change)]);
    const here = open.filter(({ conversationId }) => conversationId === id);
    const queued = here.find(({ status }) => status === "queued");
    const begun = here.find(({ status }) => status !== "queued");
    if (!queued || !begun || begun.steered)
      throw new AppError("conflict", "No message is waiting any more: the agent has taken it up.");

    const waiting = await listMessagesFor(change, id, queued.id);
    const messageIds = waiting.map((entry) => entry.id);
    removeTurn(change, queued.id);
    removeMessagesFor(change, id, queued.id);
    moveHead(change, id, begun.id);
    dropPins(change, id, { messageIds, kept: "" });
    change.audit(decision("message.taken_back", { conversationId: id, refs: messageIds }));
    return { messages: waiting.map(toChatMessage) };
  });
}
