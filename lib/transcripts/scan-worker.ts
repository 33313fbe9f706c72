import { claimScan, listDueScans, releaseScan, renewScan, type ScanRow } from "@/db/stores/transcript-scans";
import { runtimeFor } from "@/lib/runtime/caller";
import { repeat } from "@/lib/runtime/repeat";
import type { Runtime } from "@/lib/runtime/runtime";
import type { ScanRun } from "./run-scan";

/** Of different users, so that one user's scans cannot keep another's waiting. */
const SCANS_AT_ONCE = 2;
const TEND_MS = 500;

/** Takes up the scans that are due, and keeps their leases. The returned function hands them back. */
export function startScanWorker(runtime: Runtime): () => Promise<void> {
  const { db } = runtime.database;
  const byUser = new Map<string, { run: ScanRun; ended: Promise<unknown> }>();

  function begin(row: ScanRow): void {
    const run = { row, leave: new AbortController(), progress: 0 };
    const ended = import("./run-scan")
      .then(({ runScan }) => runScan(runtimeFor(runtime, row.userId), run))
      .catch(
        (error) =>
          run.leave.signal.aborted || runtime.log("A scan broke off, and will be taken up again", error),
      )
      .finally(() => byUser.delete(row.userId));
    byUser.set(row.userId, { run, ended });
  }

  async function tend(): Promise<void> {
    for (const { run } of byUser.values())
      if (!(await renewScan(db, run.row, run.progress))) run.leave.abort();
    for (const { id, userId } of await listDueScans(db)) {
      const row = byUser.size < SCANS_AT_ONCE && !byUser.has(userId) && (await claimScan(db, id));
      if (row) begin(row);
    }
  }

  const endTending = repeat("Tending scans", TEND_MS, tend, runtime.log);
  return async () => {
    await endTending();
    const held = [...byUser.values()];
    for (const { run } of held) run.leave.abort();
    await Promise.allSettled(held.map(({ run, ended }) => ended.then(() => releaseScan(db, run.row))));
  };
}
