import { redactJson } from "@/engine/text/redact-json";
import { readBandit, readCorrelations } from "@/lib/bandit/bandit";
import { readEdcmHistory } from "@/lib/edcm/edcm";
import { download } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { Caller } from "@/lib/runtime/caller";
import { exportSeeds } from "@/lib/seeds/export-seeds";
import { listSettings } from "@/lib/settings/settings";
import { exportTriad } from "@/lib/triad/export-triad";

export async function downloadEngine(caller: Caller): Promise<Response> {
  const state = {
    exportedAt: new Date().toISOString(),
    settings: Object.fromEntries((await listSettings(caller)).map(({ name, value }) => [name, value])),
    edcm: await readEdcmHistory(caller),
    bandit: { ...(await readBandit(caller)), correlations: await readCorrelations(caller, 500) },
    memory: await exportSeeds(caller),
    ...(await exportTriad(caller)),
  };
  const { redact } = await resolveSlots(caller.runtime, caller);
  return download("a0p-engine.json", "application/json", JSON.stringify(redactJson(state, redact), null, 2));
}
