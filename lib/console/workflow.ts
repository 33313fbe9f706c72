import { countCallsByHour, listTurnsAtWork } from "@/db/stores/activity";
import { isIntact, readChainEnd } from "@/db/stores/audit";
import { readStanding } from "@/db/stores/standing";
import { OPEN_STATUSES } from "@/engine/jobs/run";
import { listRuns } from "@/lib/jobs/runs";
import type { UserRuntime } from "@/lib/runtime/caller";

const SHOWN_RUNS = 10;

export async function readWorkflow(user: UserRuntime) {
  const [{ settings, halt }, turns, runs, hours, end] = await Promise.all([
    readStanding(user),
    listTurnsAtWork(user),
    listRuns(user, { statuses: OPEN_STATUSES, limit: SHOWN_RUNS }),
    countCallsByHour(user, 24),
    readChainEnd(user),
  ]);
  const chain = { events: end.last?.seq ?? 0, signed: isIntact(end, user.userId, user.runtime.notary) };
  return { settings, halted: halt !== undefined, turns, runs, hours, chain };
}
