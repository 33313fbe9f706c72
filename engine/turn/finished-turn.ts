import type { TurnOutcome } from "./chat-message";
import type { AnswerPart } from "./entry";

/** An ended turn, as the engine learns from it. */
export interface FinishedTurn {
  /** Also its answer's id. */
  id: string;
  conversationId: string;
  /** The words of the message that it answered. */
  request: string;
  parts: AnswerPart[];
  outcome: TurnOutcome;
  /** Milliseconds since 1970. */
  endedAt: number;
  /** The answer that it was regenerated in place of. */
  replaces: string | null;
  /** Absent if nothing of it may be remembered, as in a private conversation. */
  memorable?: Memorable;
}

/** What memory may keep of a turn. */
export interface Memorable {
  /** Without what a hook took out. Empty if a hook blocked it. */
  request: string;
  messageId: string;
  /** Messages that piled up before it, and share its answer. */
  earlier?: { messageId: string; text: string }[];
  answer: string;
  /** The conversation has read outside content, which may have shaped the answer. The request is still the user's own. */
  untrusted: boolean;
}
