import type { ChatMessage, Notice } from "@/engine/turn/chat-message";

/** Reasons for the choice of model that can hold for many answers on end. */
const LASTING = new Set(["tier_standard", "tier_economy", "budget_low", "simple_request"]);

const lastingNotices = (answer?: ChatMessage): Notice[] =>
  answer?.parts.flatMap((part) =>
    part.type === "data-notice" && LASTING.has(part.data.code) ? part.data : [],
  ) ?? [];

/** Those of an answer's notices that only say again what the answer before it said. */
export function repeatedNotices(answer: ChatMessage, previous?: ChatMessage): Notice[] {
  const said = lastingNotices(previous).map(({ text }) => text);
  return lastingNotices(answer).filter(({ text }) => said.includes(text));
}
