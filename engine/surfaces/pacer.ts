import { type Clock, pause } from "@/engine/clock";

export interface Pace {
  burst: number;
  everyMs: number;
}

/** Spaces calls out by key, so that an app's rate limit is seldom met, and keeps the waits that it asks for. */
export function createPacer(clock: Clock) {
  /** `clearAt`: when the key will have its whole burst again. */
  const keys = new Map<string, { clearAt: number; heldUntil: number }>();

  function stateOf(key: string) {
    const known = keys.get(key);
    if (known) return known;
    const now = clock.now();
    for (const [each, { clearAt, heldUntil }] of keys)
      if (Math.max(clearAt, heldUntil) < now) keys.delete(each);
    const state = { clearAt: now, heldUntil: now };
    keys.set(key, state);
    return state;
  }

  return {
    /** Resolves when the next call may be made, or as soon as the signal aborts. */
    async take(key: string, { burst, everyMs }: Pace, signal: AbortSignal): Promise<void> {
      while (!signal.aborted) {
        const state = stateOf(key);
        const now = clock.now();
        const waitMs = Math.max(state.heldUntil, state.clearAt - (burst - 1) * everyMs) - now;
        if (waitMs <= 0) {
          state.clearAt = Math.max(state.clearAt, now) + everyMs;
          return;
        }
        await pause(clock, waitMs, signal);
      }
    },

    hold(key: string, ms: number): void {
      const state = stateOf(key);
      state.heldUntil = Math.max(state.heldUntil, clock.now() + ms);
    },
  };
}
