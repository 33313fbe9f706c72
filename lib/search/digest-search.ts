import type { SearchableMessage } from "@/engine/search/item";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Digester } from "@/lib/digest/digester";
import { indexMessages } from "./index-messages";

type Indexed = Pick<FinishedTurn, "id" | "conversationId" | "endedAt" | "memorable">;

export function messagesOf({ id, conversationId, endedAt: at, memorable }: Indexed): SearchableMessage[] {
  if (!memorable) return [];
  const { request, messageId, earlier = [], answer, untrusted } = memorable;
  const asked = [...earlier, { messageId, text: request }];
  return [
    ...asked.map((message) => ({ ...message, conversationId, at, role: "user" as const, untrusted: false })),
    { conversationId, at, messageId: id, role: "assistant", text: answer, untrusted },
  ];
}

export const digestSearch: Digester = ({ change, turns }) => indexMessages(change, turns.flatMap(messagesOf));
