import { dayOf } from "@/engine/calendar";
import type { ItemRef, RecalledItem } from "./item";

export const keyOf = (ref: ItemRef) =>
  "factId" in ref ? ref.factId : JSON.stringify([ref.conversationId, ref.messageId, ref.passage]);

/** One line for a model. The words are quoted, so that they cannot pass for a further item or for a0p's own. */
export function describeItem({ ref, text, at, speaker, source }: RecalledItem): string {
  const what = "factId" in ref ? "fact" : `${JSON.stringify(speaker)} said`;
  const where = source ? `, /c/${encodeURIComponent(source.id)}` : "";
  return `- ${dayOf(at)}${where}, ${what}: ${JSON.stringify(text)}`;
}
