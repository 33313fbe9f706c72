import { LRUCache } from "lru-cache";
import type { Scope } from "@/db/scope";
import { type Walked, walkHistory } from "@/db/stores/history";
import { HISTORY_BOUNDS } from "@/engine/context/history-bounds";

/** A shorter history is read about as fast as it is looked up. */
const WORTH_KEEPING = 10;
const MOST_BYTES = 12 * 1024 * 1024;
const KEPT_MS = 30 * 60_000;
/** An entry's objects and its messages, beside its text. */
const ENTRY_BYTES = 1500;

type History = Pick<Walked, "entries" | "summary" | "hasEarlier">;
export type ReadHistory = (scope: Scope, conversationId: string, from?: string) => Promise<History>;

/**
 * Reads a branch as far back as its summary. An entry never changes once its turn has ended, so the database
 * is asked only for what is newer than this process last saw, and a late turn starts as fast as an early one.
 */
export function createHistoryReader(): ReadHistory {
  const cache = new LRUCache<string, History & { version: string }>({ maxSize: MOST_BYTES, ttl: KEPT_MS });

  return async (scope, conversationId, from) => {
    const key = `${scope.userId} ${conversationId}`;
    const cached = cache.get(key);
    const newest = cached?.entries.at(-1);
    const known = cached && newest && { id: newest.id, version: cached.version };
    const walked = await walkHistory(scope, conversationId, { from, known });
    if (!walked) return { entries: [], hasEarlier: false };
    const history =
      cached && walked.metKnown ? { ...cached, entries: [...cached.entries, ...walked.entries] } : walked;

    const ended = history.entries.findLastIndex((entry) => entry.role === "assistant" && entry.outcome) + 1;
    const entries = history.entries.slice(0, ended);
    const bytes = entries.reduce((sum, { size }) => sum + size, 0);
    if (ended >= WORTH_KEEPING && ended < HISTORY_BOUNDS.entries && bytes < HISTORY_BOUNDS.bytes)
      cache.set(key, { ...history, entries }, { size: bytes + ended * ENTRY_BYTES });
    else cache.delete(key);
    return history;
  };
}
