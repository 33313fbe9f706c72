import type { AnswerMetadata } from "@/engine/turn/chat-message";

/** Two significant digits below ten cents, so that a cheap answer never reads as free. */
function formatDollars(micros: number): string {
  const digits =
    micros < 100_000
      ? { maximumSignificantDigits: 2 }
      : { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  return `$${(micros / 1e6).toLocaleString("en-US", digits)}`;
}

export function formatCost({ costMicros, estimated }: AnswerMetadata): string | undefined {
  if (costMicros === undefined) return undefined;
  if (costMicros === null) return "price unknown";
  return estimated ? `at most ${formatDollars(costMicros)}` : formatDollars(costMicros);
}
