import type { Scope } from "@/db/scope";
import { type Conversation, findOwnConversation } from "@/db/stores/conversations";
import { AppError, notFound } from "@/engine/errors";

const NOT_YOUR_WORDS =
  "This transcript was fetched from the web, and the agent would take its words for yours. Ask about it in a new chat.";

export async function requireConversation(scope: Scope, id: string): Promise<Conversation> {
  const conversation = await findOwnConversation(scope, id);
  if (!conversation) throw notFound("conversation");
  return conversation;
}

export function requireOwnWords({ outside }: Conversation): void {
  if (outside) throw new AppError("conflict", NOT_YOUR_WORDS);
}
