import type { Rating, TurnOutcome } from "@/engine/turn/chat-message";

/** All that an answer is judged by. Its length is not among them. */
export interface Signals {
  outcome: TurnOutcome;
  /** The share of its tool calls that succeeded; 1 if it made none. */
  toolSuccess: number;
  /** Spent waiting for models. A slow command or a late approval is not a model's doing. */
  seconds: number;
  /** Null when the price is not known. */
  costMicros: number | null;
  /** These two come later, if at all. */
  rating?: Rating | null;
  regenerated?: boolean;
}

/** The time and the cost at which half of their part of the reward is left. */
const HALF_SECONDS = 10;
const HALF_MICROS = 10_000;

const thrift = (amount: number, half: number) => half / (half + amount);

/** In [0, 1]. What the user said or did outweighs all that is measured, which lies between 0.4 and 0.8. */
export function rewardOf({
  outcome,
  toolSuccess,
  seconds,
  costMicros,
  rating,
  regenerated,
}: Signals): number {
  if (rating) return rating === "up" ? 1 : 0;
  if (outcome === "failed") return 0;
  if (regenerated) return 0.15;
  if (outcome === "stopped") return 0.25;
  const cost = thrift(costMicros ?? HALF_MICROS, HALF_MICROS);
  return 0.4 + 0.2 * toolSuccess + 0.1 * thrift(seconds, HALF_SECONDS) + 0.1 * cost;
}
