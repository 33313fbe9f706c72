import type { Scope } from "@/db/scope";
import { findEntry } from "@/db/stores/entries";
import type { FactRow } from "@/db/stores/facts";
import type { Gone } from "@/lib/memory/forgetter";

/** The answer that saved a fact, and the message that it answered. */
export async function sourceOf(scope: Scope, { conversationId, answerId }: FactRow): Promise<Gone[]> {
  if (!conversationId || !answerId) return [];
  const asked = (await findEntry(scope, conversationId, answerId))?.parentId;
  return [{ conversationId, messageIds: asked ? [asked, answerId] : [answerId] }];
}
