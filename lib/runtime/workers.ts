import { HOUR_MS } from "@/engine/calendar";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { interruptCommands } from "@/lib/terminal/tend-commands";
import { type Chores, choresOf, hourlyChoresOf } from "./chores";
import { repeat } from "./repeat";
import type { Runtime } from "./runtime";
import { TICKERS } from "./tickers";

const SECOND_MS = 1000;

/** Sets the hosts and the chores going. The returned function ends them, and hands back what is running. */
export function beginWork(runtime: Runtime, often: Chores, hourly: Chores = {}) {
  const stopping = new AbortController();
  const each = (chores: Chores, pauseMs: number) =>
    Object.entries(chores).map(([what, chore]) =>
      repeat(what, pauseMs, () => chore(stopping.signal), runtime.log),
    );
  runtime.turns.start();
  const leaveSurfaces = runtime.surfaces.start();
  const stopJobs = runtime.jobs.start();
  const workers = [runtime.bridge.start(), ...each(often, SECOND_MS), ...each(hourly, HOUR_MS)];
  return async (options = { forNow: false }): Promise<void> => {
    stopping.abort();
    await Promise.all([leaveSurfaces(), runtime.turns.stop(options)]);
    await interruptCommands(runtime);
    await Promise.all([stopJobs(options), ...workers.map((end) => end())]);
    await writeCheckpoints(runtime).catch((error) => runtime.log("Writing audit checkpoints failed", error));
    await Promise.all(runtime.observers.map((observer) => observer.flush?.()));
  };
}

export async function closeRuntime(runtime: Runtime): Promise<void> {
  await Promise.all([runtime.scripts.close(), runtime.mcp.close()]);
  await runtime.database.close();
}

/** Starts a server's background work. The returned function ends it, and closes the database. */
export function startWorkers(runtime: Runtime, tickers = TICKERS): () => Promise<void> {
  const endWork = beginWork(runtime, choresOf(runtime, tickers), hourlyChoresOf(runtime));
  return async () => {
    await endWork();
    await closeRuntime(runtime);
  };
}
