import type { UserRuntime } from "@/lib/runtime/caller";
import { stopTurns } from "@/lib/turns/stop-turns";
import { requireConversation } from "./require-conversation";

/** Stops the conversation's turn, and keeps what it has written. */
export async function stopTurn(user: UserRuntime, conversationId: string): Promise<void> {
  await requireConversation(user, conversationId);
  await stopTurns(user, "user", (turn) => turn.conversationId === conversationId);
}
