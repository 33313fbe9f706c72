import { createContext, use } from "react";
import type { ChatMessage, Rating } from "@/engine/turn/chat-message";

/** What the controls beside a message do. It comes by context, so that a stream redraws only its own answer. */
export interface MessageActions {
  conversationId: string;
  /** A turn is open, so the branch cannot be switched. */
  busy: boolean;
  /** It cannot be continued, so nothing is offered that would start or shape a turn. */
  readOnly: boolean;
  edit(message: ChatMessage): void;
  /** Asks which model first, if there are several. */
  regenerate(answer: ChatMessage): void;
  /** Null takes a thumb back. */
  rate(answer: ChatMessage, rating: Rating | null): void;
  switchTo(messageId: string): Promise<void>;
  /** Puts the waiting messages back into the message box. */
  takeBack(): void;
  pin(message: ChatMessage): void;
  showPins(): void;
}

export const MessageActionsContext = createContext<MessageActions | null>(null);

export function useMessageActions(): MessageActions {
  const actions = use(MessageActionsContext);
  if (!actions) throw new Error("A message needs a MessageActionsContext above it.");
  return actions;
}
