import type { Scope } from "@/db/scope";
import { type Conversation, findOwnConversation } from "@/db/stores/conversations";
import { notFound } from "@/engine/errors";

export async function requireConversation(scope: Scope, id: string): Promise<Conversation> {
  const conversation = await findOwnConversation(scope, id);
  if (!conversation) throw notFound("conversation");
  return conversation;
}
