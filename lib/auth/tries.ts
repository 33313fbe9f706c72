import { returnAttempt, takeAttempt } from "@/db/stores/sign-in-attempts";
import { AppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";

export const HOUR_SECONDS = 3600;
export const DAY_SECONDS = 24 * HOUR_SECONDS;

/** So many tries in so long. It is counted in the database, and so for all instances together. */
export interface Tries {
  /** Whose tries count together. */
  source: string;
  limit: number;
  seconds: number;
  /** Follows the number in "The limit is 10 …". */
  of: string;
}

function waitInWords(seconds: number): string {
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120 ? `${minutes} min` : `${Math.ceil(minutes / 60)} hours`;
}

/** Takes one try of each, or throws and takes none. The function that it returns gives them back. */
export async function takeTries(runtime: Runtime, ...limits: Tries[]): Promise<() => Promise<void>> {
  const { db } = runtime.database;
  const taken: string[] = [];
  async function giveBack() {
    for (const source of taken) await returnAttempt(db, source);
  }
  for (const { source, of, ...window } of limits) {
    const wait = await takeAttempt(db, source, window);
    if (wait > 0) {
      await giveBack();
      const message = `The limit is ${window.limit} ${of}. Try again in ${waitInWords(wait)}.`;
      throw new AppError("rate_limited", message, wait);
    }
    taken.push(source);
  }
  return giveBack;
}
