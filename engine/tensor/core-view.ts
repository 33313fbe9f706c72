import { clamp01, mean, rounded } from "@/engine/numbers";
import { type Core, type CoreSpec, reaches } from "./core";
import { energyGrid, nodeEnergies } from "./energy";
import { NODES, PHASES, SITES } from "./exchange";

/** A core as people and programs see it. `biases` are what its mode adds. */
export function viewCore(spec: CoreSpec, core: Core, tensor: Float64Array, biases: readonly number[] = []) {
  const grid = energyGrid(tensor);
  const dimensions = spec.dimensions.map((dimension, index) => {
    const { name, threshold, fedBy } = dimension;
    const bias = biases[index] ?? 0;
    const energy = rounded(clamp01((core.energies[index] ?? 0) + bias));
    return {
      ...{ index, name, energy, bias, threshold, reached: reaches(energy, dimension), fedBy },
      phases: (grid[index] ?? []).map(rounded),
      history: [...core.history, core.energies].map((energies) => rounded(energies[index] ?? 0)),
    };
  });
  return {
    shape: [NODES, dimensions.length, PHASES, SITES],
    totalEnergy: rounded(mean(dimensions.map(({ energy }) => energy))),
    nodes: nodeEnergies(tensor).map(rounded),
    dimensions,
  };
}

export type CoreView = ReturnType<typeof viewCore>;
export type DimensionView = CoreView["dimensions"][number];
