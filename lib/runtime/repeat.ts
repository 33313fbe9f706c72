import type { Log } from "./log";

/** Runs `work` now and again after each pause, never twice at once. The returned function ends it. */
export function repeat(
  what: string,
  pauseMs: number,
  work: () => Promise<void>,
  log: Log,
): () => Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  let running: Promise<void>;
  let ended = false;
  let failing = false;

  async function once() {
    try {
      await work();
      failing = false;
    } catch (error) {
      // While the database is down, one line is enough.
      if (!failing) log(`${what} failed, and is being tried again`, error);
      failing = true;
    }
    if (!ended) timer = setTimeout(run, pauseMs);
  }
  const run = () => {
    running = once();
  };

  run();
  return async () => {
    ended = true;
    clearTimeout(timer);
    await running;
  };
}
