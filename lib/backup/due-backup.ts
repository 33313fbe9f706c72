import { claimDueBackup } from "@/db/stores/backups";
import type { Runtime } from "@/lib/runtime/runtime";

/** After a failure or a crash. */
const RETRY_MS = 15 * 60_000;

export async function makeDueBackup(runtime: Runtime, stopping: AbortSignal): Promise<void> {
  if (runtime.config.serverless) return;
  const now = runtime.clock.now();
  const plan = await claimDueBackup(runtime.database.db, new Date(now), new Date(now + RETRY_MS));
  if (plan) await (await import("./run-plan")).runPlan(runtime, plan, stopping);
}
