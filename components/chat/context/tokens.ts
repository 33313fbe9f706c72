import type { AnswerMetadata } from "@/engine/turn/chat-message";

export const totalSaved = ({ savedTokens: saved }: AnswerMetadata) =>
  saved ? saved.shaped + saved.pruned + saved.cached : 0;

/** A window that holds anything never reads as empty. */
export function percentFull({ usedTokens, windowTokens }: NonNullable<AnswerMetadata["context"]>): number {
  return Math.min(100, Math.ceil((100 * usedTokens) / Math.max(1, windowTokens)));
}
