import { pause } from "@/engine/clock";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import { systemClock } from "@/lib/runtime/system-clock";
import type { Line } from "../bot";
import { isFault } from "./faults";

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 30_000;
const TOKEN_CHECK_MS = 60_000;

/** Connects again after each loss, ever more slowly while no connection lasts. A fault that will not pass is thrown. */
export async function stayConnected(line: Line, signal: AbortSignal, connect: () => Promise<void>) {
  let pauseMs = FIRST_PAUSE_MS;
  while (!signal.aborted) {
    const began = Date.now();
    try {
      await connect();
    } catch (error) {
      if (signal.aborted) return;
      if (!isSurfaceFault(error) || !["passing", "wait"].includes(error.kind)) throw error;
      if (Date.now() - began > 2 * LONGEST_PAUSE_MS) pauseMs = FIRST_PAUSE_MS;
      line.interrupted(error.message);
      await pause(systemClock, Math.max(pauseMs, error.waitMs ?? 0), signal);
      pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
    }
  }
}

/** Resolves when `signal` aborts, and rejects when `check` finds the token unusable. */
export function watchToken(signal: AbortSignal, check: () => Promise<unknown>): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  let timer: NodeJS.Timeout;
  return new Promise<void>((resolve, reject) => {
    timer = setInterval(
      () => check().catch((error) => isFault(error, "unusable") && reject(error)),
      TOKEN_CHECK_MS,
    );
    signal.addEventListener("abort", () => resolve(), { once: true });
  }).finally(() => clearInterval(timer));
}
