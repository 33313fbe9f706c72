import { leftAfter } from "@/engine/beat";
import { mean } from "@/engine/numbers";
import { type Core, type CoreSpec, RELAXATION } from "./core";
import { energyGrid } from "./energy";
import { createTensor, exchange, NODES, PHASES, SITES } from "./exchange";

/** However long the user was away. No energy depends on it: further exchanges only smooth the nodes more. */
const MOST_EXCHANGES = 8;
/** A slice with less energy has no shape left to scale. */
const FAINT = 1e-12;

/** Scales each channel in each phase to the energy that `wanted` gives it. */
function renormalise(tensor: Float64Array, wanted: readonly number[][]): void {
  const [sites, held] = [SITES, energyGrid(tensor).flat()];
  for (const [slice, target] of wanted.flat().entries()) {
    const energy = held[slice] ?? 0;
    const scale = energy > FAINT ? Math.sqrt(target / energy) : 0;
    const level = energy > FAINT ? 0 : Math.sqrt(target);
    for (let first = slice * sites; first < tensor.length; first += held.length * sites)
      for (let at = first; at < first + sites; at++) tensor[at] = (tensor[at] as number) * scale + level;
  }
}

/** A gain lands on its own heptagram. A loss is more than one holds, so its whole phase pays it. */
function applyMarks(tensor: Float64Array, grid: number[][], marks: Core["marks"]): void {
  for (const [key, amount] of Object.entries(marks)) {
    const first = Number(key);
    const slice = (first / SITES) % (grid.length * PHASES);
    const phases = grid[Math.floor(slice / PHASES)] ?? [];
    phases[slice % PHASES] = Math.max((phases[slice % PHASES] ?? 0) + amount * PHASES, 0);
    if (amount <= 0) continue;
    for (let at = first; at < first + SITES; at++)
      tensor[at] = Math.sqrt((tensor[at] as number) ** 2 + amount * NODES * PHASES);
  }
}

/**
 * Brings a core's tensor up to the core, in place. The exchange grows by a third in each step, so a tick ends by
 * renormalising: a channel's mean square is then its dimension's energy, shared among the phases as it was earned.
 */
export function tick({ rest, dimensions }: CoreSpec, core: Core, stored?: Float64Array): Float64Array {
  const tensor = stored ?? createTensor(dimensions.length).fill(Math.sqrt(rest));
  const beats = core.beat - core.tensorBeat;
  const left = leftAfter(beats, RELAXATION);
  const grid = energyGrid(tensor).map((phases) => phases.map((energy) => rest + (energy - rest) * left));
  applyMarks(tensor, grid, core.marks);
  for (let done = 0; done < Math.min(beats, MOST_EXCHANGES); done++) exchange(tensor);
  renormalise(
    tensor,
    grid.map((phases, channel) => {
      const [energy, held] = [core.energies[channel] ?? rest, mean(phases)];
      return phases.map((share) => (held > FAINT ? (share * energy) / held : energy));
    }),
  );
  return tensor;
}
