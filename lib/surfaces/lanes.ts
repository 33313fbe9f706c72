import { pause } from "@/engine/clock";
import type { Log } from "@/lib/runtime/log";
import { systemClock } from "@/lib/runtime/system-clock";

const LOOK_MS = 500;
const AFTER_FAILURE_MS = 1000;

interface Work<Item> {
  /** For the log. */
  what: string;
  /** The next item of each lane. */
  list(): Promise<Item[]>;
  laneOf(item: Item): string;
  /** `failures`: how often in a row it has thrown in this lane. */
  work(item: Item, failures: number): Promise<void>;
}

export interface Lanes {
  /** Only haste: the next look would find the same. */
  wake(): void;
  /** Resolves once the signal has aborted and all work has ended. */
  ended: Promise<void>;
}

/** Works on stored items: lanes side by side, and each lane's in order. */
export function serveLanes<Item>(
  { what, list, laneOf, work }: Work<Item>,
  signal: AbortSignal,
  log: Log,
): Lanes {
  const busy = new Map<string, Promise<void>>();
  const failures = new Map<string, number>();
  let woken = new AbortController();
  const wake = () => woken.abort();
  signal.addEventListener("abort", wake);

  async function serve(lane: string, item: Item): Promise<void> {
    const failed = failures.get(lane) ?? 0;
    try {
      await work(item, failed);
      failures.delete(lane);
    } catch (error) {
      if (failed === 0 && !signal.aborted) log(`${what} failed, and is being tried again`, error);
      failures.set(lane, failed + 1);
      await pause(systemClock, AFTER_FAILURE_MS, signal);
    }
    busy.delete(lane);
    wake();
  }

  async function look(): Promise<void> {
    // Work that ends while the list is being read leaves an item in it that is done.
    const wereBusy = new Set(busy.keys());
    for (const item of await list()) {
      const lane = laneOf(item);
      if (!wereBusy.has(lane) && !signal.aborted) busy.set(lane, serve(lane, item));
    }
  }

  async function run(): Promise<void> {
    let failing = false;
    while (!signal.aborted) {
      woken = new AbortController();
      try {
        await look();
        failing = false;
      } catch (error) {
        if (!failing) log(`${what} failed, and is being tried again`, error);
        failing = true;
      }
      await pause(systemClock, LOOK_MS, woken.signal);
    }
    await Promise.all(busy.values());
  }

  return { wake, ended: run() };
}
