import type { Change } from "@/db/scope";
import type { FactRow } from "@/db/stores/facts";
import { readNextPosition, readTotals } from "@/db/stores/search-index";
import { FACTS_THREAD } from "@/engine/search/postings";
import { addPassages } from "@/lib/search/add-passages";

export async function indexFact(
  change: Change,
  { id, text, topic, createdAt, untrusted }: FactRow,
): Promise<void> {
  const [totals, position] = await Promise.all([readTotals(change), readNextPosition(change, FACTS_THREAD)]);
  addPassages(change, totals, [
    {
      ...{ thread: FACTS_THREAD, position, factId: id, passage: 0, outdated: false },
      ...{ conversationId: null, messageId: null, sourceId: null, role: null, name: null },
      ...{ text, topic, at: createdAt, untrusted },
    },
  ]);
}
