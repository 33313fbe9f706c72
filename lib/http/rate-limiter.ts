export interface RateLimiter {
  /** Seconds until `key` may try again, or 0 if it may now. */
  waitFor(key: string): number;
  count(key: string): void;
}

/** At most `limit` counts for each key in a window that opens with its first count; 0 means no limit. */
export function createRateLimiter(limit: number, windowMs: number, now = Date.now): RateLimiter {
  const windows = new Map<string, { endsAt: number; used: number }>();

  function dropEnded() {
    // Windows are all one length, so the map is in the order in which they end.
    for (const [key, window] of windows) {
      if (window.endsAt > now()) return;
      windows.delete(key);
    }
  }

  return {
    waitFor(key) {
      dropEnded();
      const window = windows.get(key);
      return window && window.used >= limit ? Math.ceil((window.endsAt - now()) / 1000) : 0;
    },
    count(key) {
      if (limit === 0) return;
      dropEnded();
      const window = windows.get(key) ?? { endsAt: now() + windowMs, used: 0 };
      window.used += 1;
      windows.set(key, window);
    },
  };
}
