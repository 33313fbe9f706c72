import { type FoundPassage, scanPassages } from "@/db/stores/search-read";
import { highlight } from "@/engine/search/highlight";
import type { Meaning } from "@/engine/search/meaning";
import { readQuery } from "@/engine/search/query";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { askMeaningApart } from "./ask-meaning";
import { findPassages, type Hit } from "./find-passages";
import type { SearchResult } from "./schemas";

/** Judging may move a passage far up, and several may be of one message. */
const SPARE_CANDIDATES = 40;

const MOST_CANDIDATES = 2000;
const WIDENING = 4;

function firstOfEach(hits: readonly Hit[]): Hit[] {
  const seen = new Set<string>();
  const isFirst = (key: string) => !seen.has(key) && seen.add(key);
  return hits.filter(({ factId, thread, messageId }) => isFirst(factId ?? `${thread} ${messageId}`));
}

/** The best passage of each of the best messages, and the facts among them. */
export async function searchMemory(
  user: UserRuntime,
  text: string,
  limit: number,
  meaning?: Meaning,
): Promise<Hit[]> {
  await catchUp(user);
  const query = readQuery(text, systemClock.today());
  async function find(candidates: number): Promise<Hit[]> {
    if (query.terms.length > 0) return findPassages(user, query, { candidates, meaning });
    const scanned = await scanPassages(user, text, candidates);
    return scanned.map((found) => ({ ...found, score: 1, coverage: 1, matched: [] }));
  }

  for (let candidates = limit + SPARE_CANDIDATES; ; candidates *= WIDENING) {
    const hits = await find(Math.min(candidates, MOST_CANDIDATES));
    const best = firstOfEach(hits);
    // The passages of a long message may have taken the places of other messages.
    const isCrowded = best.length < limit && hits.length > Math.max(best.length, candidates / 2);
    if (!isCrowded || candidates >= MOST_CANDIDATES) return best.slice(0, limit);
  }
}

export function asResult(hit: FoundPassage, matched: readonly string[] = []): SearchResult {
  const { conversationId, messageId, sourceId, factId, topic, text, title, role, name, untrusted } = hit;
  return {
    kind: factId ? "fact" : "message",
    ...{ conversationId, messageId, sourceId, factId, topic, text, title, role, name, untrusted },
    highlights: highlight(text, matched),
    createdAt: hit.at.toISOString(),
  };
}

export async function search(user: UserRuntime, { q, limit }: { q: string; limit: number }) {
  const { meaning, notice } = await askMeaningApart(user, q);
  const hits = await searchMemory(user, q, limit, meaning);
  return { results: hits.map((hit) => asResult(hit, hit.matched)), notice };
}
