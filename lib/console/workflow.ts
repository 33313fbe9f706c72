import { countCallsByHour, listTurnsAtWork } from "@/db/stores/activity";
import { isIntact, readChainEnd } from "@/db/stores/audit";
import { readStanding } from "@/db/stores/standing";
import type { UserRuntime } from "@/lib/runtime/caller";

export async function readWorkflow(user: UserRuntime) {
  const [{ settings, halt }, turns, hours, end] = await Promise.all([
    readStanding(user),
    listTurnsAtWork(user),
    countCallsByHour(user, 24),
    readChainEnd(user),
  ]);
  const chain = { events: end.last?.seq ?? 0, signed: isIntact(end, user.userId, user.runtime.notary) };
  return { settings, halted: halt !== undefined, turns, hours, chain };
}
