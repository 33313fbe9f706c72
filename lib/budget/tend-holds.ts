import { listAbandonedHolds, renewHolds, settleHold } from "@/db/stores/ledger";
import { worstCase } from "@/engine/budget/ledger";
import type { Runtime } from "@/lib/runtime/runtime";

/** Renews this process's holds, and settles at their worst case those that a dead process left. */
export async function tendHolds({ database, liveHolds }: Runtime): Promise<void> {
  if (liveHolds.size > 0) await renewHolds(database.reserved, [...liveHolds]);
  const abandoned = await listAbandonedHolds(database.db);
  for (const userId of new Set(abandoned.map((row) => row.userId))) {
    await database.change(userId, async (change) => {
      for (const { hold, turnId } of await listAbandonedHolds(change.db, userId))
        settleHold(change, { hold, outcome: "interrupted", metered: worstCase(hold) }, turnId ?? undefined);
    });
  }
}
