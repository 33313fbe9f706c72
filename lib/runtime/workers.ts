import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { tendHolds } from "@/lib/budget/tend-holds";
import { digestAll } from "@/lib/digest/digest";
import { expireLogs } from "@/lib/logs/expire-logs";
import { indexOlder } from "@/lib/search/index-older";
import { sketchAll } from "@/lib/search/sketch-passages";
import { startScanWorker } from "@/lib/transcripts/scan-worker";
import { repeat } from "./repeat";
import type { Runtime } from "./runtime";

const CHECKPOINT_MS = 1000;
const HOLDS_MS = 1000;
const DIGEST_MS = 1000;
const EXPIRE_LOGS_MS = 3_600_000;

/** Starts the background work. The returned function ends it, and closes the database. */
export function startWorkers(runtime: Runtime): () => Promise<void> {
  const checkpoint = () => writeCheckpoints(runtime);
  runtime.turns.start();
  const { log } = runtime;
  const stopping = new AbortController();
  const unindexable = new Set<string>();
  const workers = [
    runtime.imports.start(),
    startScanWorker(runtime),
    repeat("Writing audit checkpoints", CHECKPOINT_MS, checkpoint, log),
    repeat("Tending reservations", HOLDS_MS, () => tendHolds(runtime), log),
    repeat("Learning from ended turns", DIGEST_MS, () => digestAll(runtime), log),
    repeat("Indexing older conversations", DIGEST_MS, () => indexOlder(runtime, unindexable), log),
    repeat("Embedding passages", DIGEST_MS, () => sketchAll(runtime, stopping.signal), log),
    repeat("Deleting old logs", EXPIRE_LOGS_MS, () => expireLogs(runtime), log),
  ];
  return async () => {
    stopping.abort();
    await runtime.turns.stop();
    await Promise.all(workers.map((end) => end()));
    await checkpoint().catch((error) => runtime.log("Writing audit checkpoints failed", error));
    await runtime.database.close();
  };
}
