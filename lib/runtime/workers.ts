import { expireNotifications } from "@/db/stores/notifications";
import { removeOldRuns } from "@/db/stores/runs";
import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { expireBridge } from "@/lib/bridge/deliveries";
import { tendHolds } from "@/lib/budget/tend-holds";
import { removeIdleDrafts } from "@/lib/code/draft/draft";
import { digestAll } from "@/lib/digest/digest";
import { sweepFiles } from "@/lib/files/sweep-files";
import { removeSpentUploads } from "@/lib/import/upload-key";
import { expireLogs } from "@/lib/logs/expire-logs";
import { indexOlder } from "@/lib/search/index-older";
import { sketchAll } from "@/lib/search/sketch-passages";
import { expireSurfaces } from "@/lib/surfaces/expire";
import { endLapsedCommands, interruptCommands, renewHeldCommands } from "@/lib/terminal/tend-commands";
import { repeat } from "./repeat";
import type { Runtime } from "./runtime";
import { TICKERS } from "./tickers";

const CHECKPOINT_MS = 1000;
const TICK_MS = 1000;
const HOLDS_MS = 1000;
const DIGEST_MS = 1000;
const EXPIRE_LOGS_MS = 3_600_000;

/** Starts the background work. The returned function ends it, and closes the database. */
export function startWorkers(runtime: Runtime, tickers = TICKERS): () => Promise<void> {
  const checkpoint = () => writeCheckpoints(runtime);
  runtime.turns.start();
  const { log } = runtime;
  const stopping = new AbortController();
  const unindexable = new Set<string>();
  const leaveSurfaces = runtime.surfaces.start();
  const workers = [
    runtime.jobs.start(),
    runtime.bridge.start(),
    ...Object.entries(tickers).map(([what, tick]) =>
      repeat(what, TICK_MS, () => tick(runtime, runtime.clock.now()), log),
    ),
    repeat("Writing audit checkpoints", CHECKPOINT_MS, checkpoint, log),
    repeat("Tending reservations", HOLDS_MS, () => tendHolds(runtime), log),
    repeat("Renewing commands", HOLDS_MS, () => renewHeldCommands(runtime), log),
    repeat("Ending lost commands", HOLDS_MS, () => endLapsedCommands(runtime), log),
    repeat("Learning from ended turns", DIGEST_MS, () => digestAll(runtime), log),
    repeat("Indexing older conversations", DIGEST_MS, () => indexOlder(runtime, unindexable), log),
    repeat("Embedding passages", DIGEST_MS, () => sketchAll(runtime, stopping.signal), log),
    repeat("Ending idle MCP connections", TICK_MS, runtime.mcp.tend, log),
    repeat("Deleting spent uploads", TICK_MS, () => removeSpentUploads(runtime), log),
    repeat("Deleting old logs", EXPIRE_LOGS_MS, () => expireLogs(runtime), log),
    repeat("Deleting idle drafts", EXPIRE_LOGS_MS, () => removeIdleDrafts(runtime), log),
    repeat("Sweeping files", EXPIRE_LOGS_MS, () => sweepFiles(runtime, runtime.clock.now()), log),
    repeat("Deleting old bridge events", EXPIRE_LOGS_MS, () => expireBridge(runtime), log),
    repeat("Deleting old chat deliveries", EXPIRE_LOGS_MS, () => expireSurfaces(runtime), log),
    repeat("Deleting old runs", EXPIRE_LOGS_MS, () => removeOldRuns(runtime.database.db), log),
    repeat("Deleting old notifications", EXPIRE_LOGS_MS, () => expireNotifications(runtime.database.db), log),
  ];
  return async () => {
    stopping.abort();
    await Promise.all([leaveSurfaces(), runtime.turns.stop()]);
    await interruptCommands(runtime);
    await Promise.all(workers.map((end) => end()));
    await Promise.all([runtime.scripts.close(), runtime.mcp.close()]);
    await checkpoint().catch((error) => runtime.log("Writing audit checkpoints failed", error));
    await runtime.database.close();
  };
}
