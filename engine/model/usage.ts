export interface TokenUsage {
  /** Cached tokens included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** Reasoning tokens included. */
  output: number;
  reasoning: number;
}

export type CallCause = "chat" | "title" | "test";

/** What one model call used and cost. */
export interface Metered {
  usage: TokenUsage;
  /** Whole micro-dollars. Null when the model's price is not known. */
  costMicros: number | null;
  /** The provider reported no usage, so this is a0p's own estimate. */
  estimated: boolean;
}

export interface ModelCall extends Metered {
  id: string;
  cause: CallCause;
  conversationId: string | undefined;
  slot: string;
  provider: string;
  model: string;
  outcome: "done" | "stopped" | "failed" | "interrupted";
}
