import { readSchedules, updateSchedule } from "@/db/stores/schedules";
import type { PastRun } from "@/engine/schedules/schedule";
import { type Forgetter, whollyGone } from "@/lib/memory/forgetter";

/** A past run stays listed, but no longer points to a conversation that is gone. */
export const forgetScheduleRuns: Forgetter = async (change, gone) => {
  const deleted = whollyGone(gone);
  if (deleted.length === 0) return;
  const isGone = ({ conversationId }: PastRun) => deleted.some((id) => id === conversationId);
  for (const { id, lastRuns } of await readSchedules(change)) {
    if (!lastRuns.some(isGone)) continue;
    updateSchedule(change, id, {
      lastRuns: lastRuns.map((run) => (isGone(run) ? { at: run.at, outcome: run.outcome } : run)),
    });
  }
};
