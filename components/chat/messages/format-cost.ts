import { formatUsd } from "@/components/spend/format";
import type { AnswerMetadata } from "@/engine/turn/chat-message";

export function formatCost({ costMicros, estimated }: AnswerMetadata): string | undefined {
  if (costMicros === undefined) return undefined;
  if (costMicros === null) return "price unknown";
  return estimated ? `at most ${formatUsd(costMicros / 1e6)}` : formatUsd(costMicros / 1e6);
}
