import { LRUCache } from "lru-cache";

/** Keeps what `lookUp` gives for ten minutes. Callers who ask at once share one call, and a failure is not kept. */
export function remembered<Value>(lookUp: (key: string) => Promise<Value>): (key: string) => Promise<Value> {
  const cache = new LRUCache<string, Promise<Value>>({ max: 2000, ttl: 600_000 });
  return (key) => {
    const known = cache.get(key);
    if (known) return known;
    const asked = lookUp(key);
    cache.set(key, asked);
    asked.catch(() => cache.delete(key));
    return asked;
  };
}
