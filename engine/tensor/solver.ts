import { NODES } from "./exchange";
import type { PcnaRoute } from "./routes";

const DT = 0.01;
const STEPS = 10;
const DIFFUSION = 0.6;
const DRIFT = 0.4;
const DAMPING = 0.2;
const DISTANCES = [1, 2, 3, 4, 5, 6, 7, 14];

const ALL_NODES = Array.from({ length: NODES }, (_, node) => node);
const SIGNAL = ALL_NODES.map((node) => Math.sin((node * 2 * Math.PI) / NODES));

/** Given the state, the mean of a node's neighbours. */
type Neighbourhood = (x: Float64Array) => (node: number) => number;

function atDistances(distances: readonly number[]): Neighbourhood {
  const neighbours = ALL_NODES.map((node) =>
    distances.flatMap((distance) => [(node + distance) % NODES, (node - distance + NODES) % NODES]),
  );
  return (x) => (node) => {
    let sum = 0;
    for (const other of neighbours[node] as number[]) sum += x[other] as number;
    return sum / (2 * distances.length);
  };
}

const NEIGHBOURHOODS: Record<PcnaRoute, Neighbourhood> = {
  adjacency_8: atDistances(DISTANCES),
  ring_53: atDistances([1]),
  full_diffusion(x) {
    const total = x.reduce((sum, value) => sum + value, 0);
    return (node) => (total - (x[node] as number)) / (NODES - 1);
  },
  hub_only: (x) => () => x[0] as number,
};

/** PCNA: ten Euler steps over the ring of 53 nodes. Each step reads only the one before it. */
export function solve(start: Float64Array, route: PcnaRoute): Float64Array {
  let x = Float64Array.from(start);
  let next = new Float64Array(NODES);
  for (let step = 0; step < STEPS; step++) {
    const around = NEIGHBOURHOODS[route](x);
    for (let node = 0; node < NODES; node++) {
      const value = x[node] as number;
      const pull = DIFFUSION * (around(node) - value) + DRIFT * (SIGNAL[node] as number) - DAMPING * value;
      next[node] = value + DT * pull;
    }
    [x, next] = [next, x];
  }
  return x;
}
