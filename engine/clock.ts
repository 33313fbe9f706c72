export interface Clock {
  /** Today in UTC, as YYYY-MM-DD. */
  today(): string;
  /** Milliseconds since 1970. */
  now(): number;
  /** Calls back after `ms`, unless the returned function is called first. */
  after(ms: number, callback: () => void): () => void;
}

/** Resolves after `ms`, or as soon as the signal aborts. */
export function pause(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const finish = () => {
      cancel();
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const cancel = clock.after(ms, finish);
    signal.addEventListener("abort", finish);
  });
}

/** A signal that aborts with its parent, or when a time limit runs out. */
export function createDeadline(clock: Clock, parent: AbortSignal) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  let cancel = () => {};
  if (parent.aborted) abort();
  parent.addEventListener("abort", abort);
  return {
    signal: controller.signal,
    expired: () => controller.signal.aborted && !parent.aborted,
    /** Replaces the earlier limit. */
    expireIn(ms: number) {
      cancel();
      cancel = clock.after(ms, abort);
    },
    dispose() {
      cancel();
      parent.removeEventListener("abort", abort);
    },
  };
}
