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
}
