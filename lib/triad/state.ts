import type { Scope } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import { readStanding } from "@/db/stores/standing";
import { readTensor } from "@/db/stores/tensors";
import { beatOf } from "@/engine/beat";
import { OMEGA } from "@/engine/omega/omega";
import { modeBias } from "@/engine/policy/consent";
import { sentinelAt } from "@/engine/policy/verdicts";
import { PSI, psiModeOf, shortOfToolGate } from "@/engine/psi/psi";
import type { Settings } from "@/engine/settings/registry";
import { type CoreSpec, coreAt } from "@/engine/tensor/core";
import { tick } from "@/engine/tensor/core-tensor";
import { viewCore } from "@/engine/tensor/core-view";
import { EMPTY_FIELD, viewField } from "@/engine/tensor/field";
import { SENTINEL_CHANNELS } from "@/engine/tensor/pass";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { listGoals } from "./goals";

/** A reader works out the beats that have passed for itself, and stores nothing. */
async function coreView(scope: Scope, settings: Settings, spec: CoreSpec) {
  const [stored, cells] = await Promise.all([
    readEngineState(scope, [spec.key]),
    readTensor(scope, spec.key),
  ]);
  const core = coreAt(spec, stored[spec.key], beatOf(Date.now()));
  const view = viewCore(spec, core, tick(spec, core, cells), modeBias(spec, settings));
  return { view: { enabled: settings[spec.key], ...view }, energies: core.energies };
}

async function psiView(scope: Scope, settings: Settings) {
  const { view, energies } = await coreView(scope, settings, PSI);
  const short = shortOfToolGate(energies, psiModeOf(settings));
  const pairings = PSI.dimensions.map(({ name, omega }, at) => ({
    name,
    sentinel: at < SENTINEL_CHANNELS ? sentinelAt(at) : null,
    omega,
  }));
  return { ...view, mode: settings.psiMode, pairings, toolGate: { open: short.length === 0, short } };
}

async function omegaView(scope: Scope, settings: Settings) {
  const [{ view }, goals] = await Promise.all([coreView(scope, settings, OMEGA), listGoals(scope)]);
  return { ...view, mode: settings.omegaMode, goals };
}

async function fieldView(scope: Scope, settings: Settings) {
  const { field = EMPTY_FIELD } = await readEngineState(scope, ["field"]);
  return viewField(field, settings.tensors);
}

async function triadView(scope: Scope, settings: Settings) {
  const [ptca, psi, omega] = await Promise.all([
    fieldView(scope, settings),
    psiView(scope, settings),
    omegaView(scope, settings),
  ]);
  return { ptca, psi, omega };
}

const reader =
  <View>(view: (scope: Scope, settings: Settings) => Promise<View>) =>
  async (user: UserRuntime): Promise<View> => {
    await catchUp(user);
    return view(user, (await readStanding(user)).settings);
  };

export const readPsi = reader(psiView);
export const readOmega = reader(omegaView);
/** The working tensors, PCNA and PTCA. */
export const readField = reader(fieldView);
export const readTriad = reader(triadView);

export type PsiView = Awaited<ReturnType<typeof psiView>>;
export type OmegaView = Awaited<ReturnType<typeof omegaView>>;
