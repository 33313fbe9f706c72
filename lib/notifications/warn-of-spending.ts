import { listSpenders } from "@/db/stores/spenders";
import { readStanding } from "@/db/stores/standing";
import { budgetWarning } from "@/engine/notifications/budget-warning";
import { runtimeFor } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { notify } from "./notify";

const EVERY_MS = 5000;

/** It only saves work: a warning's key is what makes it come once. */
const lastLooks = new WeakMap<Runtime, { at: number; tallies: Map<string, string> }>();

/** Follows the ledger from behind, so that no call waits for it and none is missed, whatever made it. */
export async function warnOfSpending(runtime: Runtime, now: number): Promise<void> {
  const last = lastLooks.get(runtime);
  if (last && Math.abs(now - last.at) < EVERY_MS) return;
  const tallies = new Map<string, string>();
  for (const { userId, isOwner, today, tally } of await listSpenders(runtime.database.db)) {
    tallies.set(userId, today + tally);
    if (!tally || last?.tallies.get(userId) === today + tally) continue;
    const user = runtimeFor(runtime, userId);
    const warnings = (await readStanding(user)).budget
      .filter(({ scope }) => scope !== "instance" || isOwner)
      .flatMap((limit) => budgetWarning(limit, today) ?? []);
    if (warnings.length === 0) continue;
    await user.change((change) => {
      for (const warning of warnings) notify(change, warning);
    });
  }
  lastLooks.set(runtime, { at: now, tallies });
}
