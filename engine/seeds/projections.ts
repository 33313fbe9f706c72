import { seededRandom } from "@/engine/random";
import { NODES } from "@/engine/tensor/exchange";
import { SEED_COUNT, SEED_VALUES, type Seed } from "./seed";
import { cosine, valuesOf } from "./values";

export interface Projections {
  /** `[seed][node]` */
  in: number[][];
  /** `[node][PCNA weight]` */
  out: number[][];
}

const START_RANGE = 0.02;
/** The matrices start so small that without it no seed could come near a limit of S3, S8 or interference. */
const GAIN = 40;

const toMillionths = (value: number) => Math.round(value * 1e6) / 1e6 + 0;

/** The same key gives the same matrices, so only imported ones are stored. */
export function startingProjections(key: string): Projections {
  const random = seededRandom(key);
  function matrix(rows: number, columns: number) {
    const all: number[][] = [];
    while (all.length < rows) {
      const row: number[] = [];
      while (row.length < columns) row.push(toMillionths((random() - 0.5) * START_RANGE));
      all.push(row);
    }
    return all;
  }
  return { in: matrix(SEED_COUNT, NODES), out: matrix(NODES, SEED_COUNT) };
}

export interface Projected {
  /** For each node, the mean of the projected values that fall on it. */
  nodes: Float64Array;
  /** The largest projected value, without its sign. */
  peak: number;
  /** The sum of their squares. */
  energy: number;
}

/** Value i falls on node i mod 53. */
export function projectIn(seed: Seed, projections: Projections): Projected {
  const [values, row = []] = [valuesOf(seed), projections.in[seed.index]];
  const projected = { nodes: new Float64Array(NODES), peak: 0, energy: 0 };
  const [count, step] = [SEED_VALUES, NODES];
  for (let node = 0; node < step; node++) {
    const factor = GAIN * seed.weight * (row[node] as number);
    let sum = 0;
    for (let at = node; at < count; at += step) {
      const value = factor * (values[at] as number);
      sum += value;
      projected.energy += value * value;
      projected.peak = Math.max(projected.peak, Math.abs(value));
    }
    projected.nodes[node] = sum / Math.ceil((count - node) / step);
  }
  return projected;
}

/** The working nodes, as 11 numbers. */
export function projectOut(nodes: Float64Array, { out }: Projections): number[] {
  const sums: number[] = new Array(SEED_COUNT).fill(0);
  for (const [node, row] of out.entries())
    for (let at = 0; at < sums.length; at++)
      sums[at] = (sums[at] as number) + (row[at] as number) * (nodes[node] as number);
  return sums;
}

export const blended = (seed: Seed, projected: readonly number[], alpha: number): Seed => ({
  ...seed,
  pcnaWeights: seed.pcnaWeights.map((was, at) =>
    toMillionths(was + alpha * ((projected[at] as number) - was)),
  ),
});

/** From ½ to 1½: above 1 for a request that is like those which the seed has taken part in. */
export const familiarity = (seed: Seed, projected: readonly number[]) =>
  1 + cosine(seed.pcnaWeights, projected) / 2;
