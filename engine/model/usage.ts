export interface TokenUsage {
  /** Cached tokens included. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** Reasoning tokens included. */
  output: number;
  reasoning: number;
}

/**
 * `agent`: a sub-agent. `stage`: a brain preset's, before its last. `check`: reflective mode's. `api`: a slot as a
 * plain model. `tool`: a paid service.
 */
export type CallCause =
  | "chat"
  | "agent"
  | "stage"
  | "check"
  | "summary"
  | "title"
  | "api"
  | "tool"
  | "test"
  | "replay"
  | "hub"
  | "embedding"
  | "voice"
  | "research"
  | "automation";

/** What one model call used and cost. */
export interface Metered {
  usage: TokenUsage;
  /** Whole micro-dollars. Null when the model's price is not known. */
  costMicros: number | null;
  /** The provider reported no usage, so this is the most that the call can have used. */
  estimated: boolean;
}

export const NO_TOKENS: TokenUsage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, reasoning: 0 };
export const NOTHING_METERED: Metered = { usage: NO_TOKENS, costMicros: 0, estimated: false };

export function addMetered(a: Metered, b: Metered): Metered {
  return {
    usage: {
      input: a.usage.input + b.usage.input,
      cacheRead: a.usage.cacheRead + b.usage.cacheRead,
      cacheWrite: a.usage.cacheWrite + b.usage.cacheWrite,
      output: a.usage.output + b.usage.output,
      reasoning: a.usage.reasoning + b.usage.reasoning,
    },
    costMicros: a.costMicros === null || b.costMicros === null ? null : a.costMicros + b.costMicros,
    estimated: a.estimated || b.estimated,
  };
}
