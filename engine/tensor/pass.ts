import { mean } from "@/engine/numbers";
import { channelEnergies, energyGrid, meanSquare } from "./energy";
import { type Coupling, createTensor, exchange, FROZEN_COUPLING, NODES, PHASES, SITES } from "./exchange";
import { CHARS_READ, type HashedTerm, hashTerms, termField } from "./hashed-terms";
import type { PcnaRoute, PtcaRoute, Routes } from "./routes";
import { solve } from "./solver";

/** One for each of S1 to S9. */
export const SENTINEL_CHANNELS = 9;
/** The stability guard: this much energy is an hmmm. */
export const ENERGY_LIMIT = 100;

const DEEP_EXCHANGES = 10;
/** Against 1 for a channel whose sentinel last failed. */
const PASSED_GAIN = 0.5;

const BOOSTED = { ...FROZEN_COUPLING, beta: 2 * FROZEN_COUPLING.beta, gamma: 2 * FROZEN_COUPLING.gamma };

export const PTCA_STEPS: Record<PtcaRoute, { coupling: Coupling; exchanges: number; onlyFailed?: boolean }> =
  {
    standard: { coupling: FROZEN_COUPLING, exchanges: 1 },
    deep_solve: { coupling: FROZEN_COUPLING, exchanges: DEEP_EXCHANGES },
    heptagram_boost: { coupling: BOOSTED, exchanges: 1 },
    sentinel_focus: { coupling: FROZEN_COUPLING, exchanges: 1, onlyFailed: true },
  };

const passOn = (route: PtcaRoute) => (tensor: Float64Array, failed: readonly number[]) => {
  const { coupling, exchanges, onlyFailed } = PTCA_STEPS[route];
  for (let done = 0; done < exchanges; done++) exchange(tensor, coupling, onlyFailed ? failed : undefined);
};

export const PTCA_PASSES = Object.fromEntries(
  (Object.keys(PTCA_STEPS) as PtcaRoute[]).map((route) => [route, passOn(route)]),
) as Record<PtcaRoute, ReturnType<typeof passOn>>;

export const gainsOf = (failed: readonly number[]) =>
  Array.from({ length: SENTINEL_CHANNELS }, (_, channel) => (failed.includes(channel) ? 1 : PASSED_GAIN));

export interface Request {
  text: string;
  routes: Routes;
  /** The channels whose sentinel last failed, from 0. */
  failed: readonly number[];
  /** What memory adds to each of the 53 nodes before the first step. */
  bias?: ArrayLike<number>;
}

/** A pass keeps nothing of it, and one for each turn would be 200 kB for the collector. */
const working = createTensor(SENTINEL_CHANNELS);

/** Every site starts at its node's value, but for those of the terms themselves. */
function lay(nodes: Float64Array, terms: readonly HashedTerm[], failed: readonly number[]): Float64Array {
  const perChannel = PHASES * SITES;
  for (const [channel, gain] of gainsOf(failed).entries()) {
    const startOf = (node: number) => (node * SENTINEL_CHANNELS + channel) * perChannel;
    for (let node = 0; node < NODES; node++)
      working.fill(gain * (nodes[node] as number), startOf(node), startOf(node) + perChannel);
    for (const { node, phase, site, sign } of terms)
      working[startOf(node) + phase * SITES + site] = gain * ((nodes[node] as number) + sign);
  }
  return working;
}

/** PCNA's final state. */
export function settleNodes(terms: readonly HashedTerm[], route: PcnaRoute, bias: Request["bias"]) {
  const start = termField(terms).map((value, node) => value + (bias?.[node] ?? 0));
  return solve(start, route);
}

/** The final state of both. The next pass overwrites `tensor`. */
export function finalState({ text, routes, failed, bias }: Request) {
  const terms = hashTerms(text);
  const nodes = settleNodes(terms, routes.pcna, bias);
  const tensor = lay(nodes, terms, failed);
  PTCA_PASSES[routes.ptca](tensor, failed);
  return { terms, nodes, tensor };
}

/** Takes a request through PCNA and then PTCA. Both start afresh each time. */
export function passThrough(request: Request) {
  const { text, bias } = request;
  const { terms, nodes, tensor } = finalState(request);
  const grid = energyGrid(tensor);
  const [linear, ptca] = [meanSquare(nodes), mean(channelEnergies(grid))];
  return {
    nodes,
    grid,
    energy: { linear, tensor: ptca, total: linear + ptca },
    // Written so that an energy which is not a number is unstable too.
    stable: linear + ptca < ENERGY_LIMIT,
    used_context: {
      window: { type: "turns", W: 1 },
      retrieval: { mode: bias ? "memory" : "none" },
      terms: terms.length,
      truncated: text.length > CHARS_READ,
    },
  };
}

export type Pass = ReturnType<typeof passThrough>;
