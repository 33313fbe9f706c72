import type { ActionResult } from "@/engine/errors";
import type { ChatMessage, ConversationView } from "@/engine/turn/chat-message";

/** An answer as it grows. It throws if the connection breaks before the server has finished. */
export type AnswerStream = AsyncIterable<ChatMessage>;

/** What a chat session asks of the server. One that cannot be reached fails with the code `unavailable`. */
export interface ChatServer {
  read(id: string, before?: string): Promise<ActionResult<ConversationView>>;
  send(
    id: string,
    message: ChatMessage,
    slot: string | undefined,
    signal: AbortSignal,
  ): Promise<ActionResult<AnswerStream>>;
  /** The running turn from its start. Empty if none is running. */
  replay(id: string, signal: AbortSignal): AnswerStream;
  stop(id: string): Promise<ActionResult<unknown>>;
}
