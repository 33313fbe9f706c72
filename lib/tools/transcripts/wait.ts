import { setTimeout as sleep } from "node:timers/promises";
import type { ToolContext } from "../context";

const POLL_MS = 200;
const LONGEST_WAIT_MS = 45_000;

/** When a call that begins now stops waiting for background work: in time to say that it is still going on. */
export const deadlineOf = ({ commandTimeoutMs }: ToolContext) =>
  performance.now() + Math.min(commandTimeoutMs, LONGEST_WAIT_MS);

/** Reads until `isRunning` no longer holds or the deadline has come, and gives what was read last. */
export async function waitWhile<State>(
  read: () => Promise<State>,
  isRunning: (state: State) => boolean,
  { deadline, signal }: { deadline: number; signal: AbortSignal },
): Promise<State> {
  for (;;) {
    const state = await read();
    if (!isRunning(state) || performance.now() >= deadline) return state;
    await sleep(POLL_MS, undefined, { signal });
  }
}
