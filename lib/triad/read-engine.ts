import { readEngineState } from "@/db/stores/engine-state";
import { beatOf } from "@/engine/beat";
import { OMEGA } from "@/engine/omega/omega";
import type { EngineReading } from "@/engine/policy/sentinels";
import { PSI } from "@/engine/psi/psi";
import { riskAt } from "@/engine/subcore/risk";
import { coreAt } from "@/engine/tensor/core";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";

/** What the sentinels need to know of the engine, as of now. */
export async function readEngine(user: UserRuntime): Promise<EngineReading> {
  await catchUp(user);
  const { psi, omega, rhythmBreak } = await readEngineState(user, ["psi", "omega", "rhythmBreak"]);
  const now = Date.now();
  return {
    psi: coreAt(PSI, psi, beatOf(now)).energies,
    omega: coreAt(OMEGA, omega, beatOf(now)).energies,
    risk: riskAt(rhythmBreak, now),
  };
}
