import { setTimeout as sleep } from "node:timers/promises";
import { isUp } from "@/db/is-up";
import { databaseOutage } from "@/db/outage";
import { pause } from "@/engine/clock";
import { type ErrorCode, isAppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";

const RETRY_DELAYS_MS = [1000, 4000];
const MAY_PASS: readonly ErrorCode[] = ["upstream", "unavailable"];
const AFTER_OUTAGE_MS = 2000;
const LOOK_AGAIN_MS = 250;

/** Gives `attempt` three tries, and no further one once `signal` has aborted. An outage of the database uses up none. */
export async function tryRepeatedly<T>(
  { database, clock }: Runtime,
  signal: AbortSignal,
  attempt: () => Promise<T>,
): Promise<T> {
  const delays = [...RETRY_DELAYS_MS];
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (signal.aborted || (isAppError(error) && !MAY_PASS.includes(error.code))) throw error;
      if (await isUp(database.db)) {
        // A database that is back already, or whose disk is full, answers all the same.
        const delay = databaseOutage(error) ? AFTER_OUTAGE_MS : delays.shift();
        if (delay === undefined) throw error;
        await pause(clock, delay, signal);
      } else while (!signal.aborted && !(await isUp(database.db))) await sleep(LOOK_AGAIN_MS);
      if (signal.aborted) throw error;
    }
  }
}
