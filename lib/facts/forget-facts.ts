import type { Change } from "@/db/scope";
import { type FactRow, listFactsFrom, removeFacts } from "@/db/stores/facts";
import type { Forgetter } from "@/lib/memory/forgetter";
import { unindex } from "@/lib/search/unindex";

export async function dropFacts(change: Change, facts: readonly FactRow[]): Promise<void> {
  if (facts.length === 0) return;
  const factIds = facts.map(({ id }) => id);
  await unindex(change, { factIds });
  removeFacts(change, factIds);
}

/** Facts go with their conversation. They outlive one message, since an answer may have saved several. */
export const forgetFacts: Forgetter = async (change, gone) => {
  for (const { conversationId, messageIds } of gone)
    if (!messageIds) await dropFacts(change, await listFactsFrom(change, conversationId));
};
