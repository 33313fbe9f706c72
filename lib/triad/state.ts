import type { Scope } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import { readStanding } from "@/db/stores/standing";
import { readTensor } from "@/db/stores/tensors";
import { beatOf } from "@/engine/beat";
import { OMEGA } from "@/engine/omega/omega";
import { modeBias } from "@/engine/policy/consent";
import { PSI, psiModeOf, shortOfToolGate } from "@/engine/psi/psi";
import type { Settings } from "@/engine/settings/registry";
import { type CoreSpec, clampEnergy, coreAt, reaches } from "@/engine/tensor/core";
import { tick } from "@/engine/tensor/core-tensor";
import {
  channelEnergies,
  energyGrid,
  mean,
  nodeEnergies,
  phaseEnergies,
  rounded,
} from "@/engine/tensor/energy";
import { NODES, PHASES, SITES } from "@/engine/tensor/exchange";
import { EMPTY_FIELD } from "@/engine/tensor/field";
import { SENTINEL_CHANNELS } from "@/engine/tensor/pass";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { listGoals } from "./goals";

// A reader works out the beats that have passed for itself, and stores nothing.

const sentinelAt = (channel: number) => `S${channel + 1}`;

async function coreView(scope: Scope, settings: Settings, spec: CoreSpec) {
  const [stored, cells] = await Promise.all([
    readEngineState(scope, [spec.key]),
    readTensor(scope, spec.key),
  ]);
  const core = coreAt(spec, stored[spec.key], beatOf(Date.now()));
  const tensor = tick(spec, core, cells);
  const [grid, biases] = [energyGrid(tensor), modeBias(spec, settings)];
  const dimensions = spec.dimensions.map((dimension, index) => {
    const { name, threshold, fedBy } = dimension;
    const bias = biases[index] ?? 0;
    const energy = rounded(clampEnergy((core.energies[index] ?? 0) + bias));
    return {
      ...{ index, name, energy, bias, threshold, reached: reaches(energy, dimension), fedBy },
      phases: (grid[index] ?? []).map(rounded),
      history: [...core.history, core.energies].map((energies) => rounded(energies[index] ?? 0)),
    };
  });
  const view = {
    enabled: settings[spec.key],
    shape: [NODES, dimensions.length, PHASES, SITES],
    totalEnergy: rounded(mean(dimensions.map(({ energy }) => energy))),
    nodes: nodeEnergies(tensor).map(rounded),
    dimensions,
  };
  return { view, energies: core.energies };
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
  const { failed, history, last } = (await readEngineState(scope, ["field"])).field ?? EMPTY_FIELD;
  return {
    enabled: settings.tensors,
    shape: [NODES, SENTINEL_CHANNELS, PHASES, SITES],
    failedSentinels: failed.map(sentinelAt),
    history,
    last: last
      ? {
          ...last,
          at: new Date(last.at).toISOString(),
          channelEnergies: channelEnergies(last.grid).map(rounded),
          phaseEnergies: phaseEnergies(last.grid).map(rounded),
        }
      : null,
  };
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

export type CoreView = Awaited<ReturnType<typeof coreView>>["view"];
export type PsiView = Awaited<ReturnType<typeof psiView>>;
export type OmegaView = Awaited<ReturnType<typeof omegaView>>;
export type FieldView = Awaited<ReturnType<typeof fieldView>>;
