import type { Scope } from "@/db/scope";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { readStanding } from "@/db/stores/standing";
import { beatOf } from "@/engine/beat";
import { rounded } from "@/engine/numbers";
import type { SyncPayload } from "@/engine/subcore/payload";
import { riskAt } from "@/engine/subcore/risk";
import { forgiveBursts, subCoreAt } from "@/engine/subcore/subcore";
import { exportSync, importSync } from "@/engine/subcore/sync";
import { viewSubCore } from "@/engine/subcore/view";
import { changeEngine } from "@/lib/digest/change-engine";
import { catchUp } from "@/lib/digest/digest";
import { writeLogs } from "@/lib/logs/write-logs";
import type { UserRuntime } from "@/lib/runtime/caller";
import { record, requireOn, THE_USER } from "@/lib/triad/changes";

async function readNow(scope: Scope) {
  const { subcore, rhythmBreak } = await readEngineState(scope, ["subcore", "rhythmBreak"]);
  const now = Date.now();
  return { core: subCoreAt(subcore, beatOf(now)), rhythmBreak, now };
}

export async function readSubCore(user: UserRuntime) {
  await catchUp(user);
  const [{ core, rhythmBreak, now }, { settings }] = await Promise.all([readNow(user), readStanding(user)]);
  return viewSubCore(core, rhythmBreak, now, settings.subcore);
}

/** With no break to clear, it does nothing. */
export function clearRisk(user: UserRuntime): Promise<void> {
  return changeEngine(user, async (change, settings) => {
    const { core, rhythmBreak, now } = await readNow(change);
    if (!rhythmBreak || rhythmBreak.cleared) return;
    saveEngineState(change, "rhythmBreak", { ...rhythmBreak, cleared: true });
    saveEngineState(change, "untoldBreak", false);
    saveEngineState(change, "subcore", forgiveBursts(core));
    record(change, settings, THE_USER, {
      action: "rhythm.cleared",
      facts: { causes: rhythmBreak.causes, risk: rounded(riskAt(rhythmBreak, now)) },
      subsystem: "subcore",
      summary: "The rhythm break was cleared",
    });
  });
}

/** Server to phone. */
export async function pullSeeds(user: UserRuntime) {
  await catchUp(user);
  return exportSync((await readNow(user)).core);
}

/** Phone to server. The reply is the server's copy, with the phone's merged in. */
export function pushSeeds(user: UserRuntime, payload: SyncPayload) {
  return changeEngine(user, async (change, settings) => {
    requireOn(settings, "subcore");
    const { core, raised } = importSync((await readNow(change)).core, payload);
    saveEngineState(change, "subcore", core);
    const summary = `A phone's copy raised ${raised.length} of the seeds`;
    if (raised.length > 0)
      writeLogs(change, settings, [{ subsystem: "subcore", event: "synced", summary, data: { raised } }]);
    return exportSync(core);
  });
}
