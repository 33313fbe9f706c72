import type { SearchableMessage } from "@/engine/search/item";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Digester } from "@/lib/digest/digester";
import { indexMessages } from "./index-messages";

function messagesOf({ id, conversationId, endedAt: at, memorable }: FinishedTurn): SearchableMessage[] {
  if (!memorable) return [];
  const { request, messageId, answer, untrusted } = memorable;
  return [
    { conversationId, at, messageId, role: "user", text: request, untrusted: false },
    { conversationId, at, messageId: id, role: "assistant", text: answer, untrusted },
  ];
}

export const digestSearch: Digester = ({ change, turns }) => indexMessages(change, turns.flatMap(messagesOf));
