import { writeCheckpoints } from "@/lib/audit/checkpoints";
import { tendHolds } from "@/lib/budget/tend-holds";
import { digestAll } from "@/lib/digest/digest";
import { repeat } from "./repeat";
import type { Runtime } from "./runtime";

const CHECKPOINT_MS = 1000;
const HOLDS_MS = 1000;
const DIGEST_MS = 1000;

/** Starts the background work. The returned function ends it, and closes the database. */
export function startWorkers(runtime: Runtime): () => Promise<void> {
  const checkpoint = () => writeCheckpoints(runtime);
  runtime.turns.start();
  const endCheckpoints = repeat("Writing audit checkpoints", CHECKPOINT_MS, checkpoint, runtime.log);
  const endHolds = repeat("Tending reservations", HOLDS_MS, () => tendHolds(runtime), runtime.log);
  const endDigest = repeat("Learning from ended turns", DIGEST_MS, () => digestAll(runtime), runtime.log);
  return async () => {
    await runtime.turns.stop();
    await Promise.all([endHolds(), endDigest(), endCheckpoints()]);
    await checkpoint().catch((error) => runtime.log("Writing audit checkpoints failed", error));
    await runtime.database.close();
  };
}
