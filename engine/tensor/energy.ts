import { mean } from "@/engine/numbers";
import { channelsOf, NODES, PHASES, SITES } from "./exchange";

export function meanSquare(values: Float64Array): number {
  let sum = 0;
  for (const value of values) sum += value * value;
  return sum / values.length;
}

/** The mean square of each channel in each phase, as `[channel][phase]`. */
export function energyGrid(tensor: Float64Array): number[][] {
  const slices = channelsOf(tensor) * PHASES;
  const sums = new Float64Array(slices);
  // A bundler may turn an import into a getter, which a loop like this would feel.
  const sites = SITES;
  for (let at = 0; at < tensor.length; ) {
    for (let slice = 0; slice < slices; slice++) {
      let sum = sums[slice] as number;
      for (const end = at + sites; at < end; at++) sum += (tensor[at] as number) * (tensor[at] as number);
      sums[slice] = sum;
    }
  }
  const energies = [...sums].map((sum) => sum / (NODES * SITES));
  return Array.from({ length: slices / PHASES }, (_, channel) =>
    energies.slice(channel * PHASES, (channel + 1) * PHASES),
  );
}

export const channelEnergies = (grid: readonly number[][]) => grid.map(mean);

export const phaseEnergies = (grid: readonly number[][]) =>
  Array.from({ length: PHASES }, (_, phase) => mean(grid.map((phases) => phases[phase] ?? 0)));

/** The mean square of each node, over all its channels. */
export function nodeEnergies(tensor: Float64Array): number[] {
  const perNode = tensor.length / NODES;
  return Array.from({ length: NODES }, (_, node) =>
    meanSquare(tensor.subarray(node * perNode, (node + 1) * perNode)),
  );
}
