import { NODES, PHASES, SITES } from "./exchange";
import { gainsOf, PTCA_STEPS } from "./pass";
import type { PcnaRoute, Routes } from "./routes";
import { solve } from "./solver";

const RING = SITES - 1;

/** PCNA is affine, so what a push on one node becomes is worked out once for each route. */
const responses = new Map<PcnaRoute, Float64Array[]>();

function responsesOn(route: PcnaRoute): Float64Array[] {
  let known = responses.get(route);
  if (!known) {
    const still = new Float64Array(NODES);
    const drift = solve(still, route);
    known = Array.from(still, (_, pushed) =>
      solve(still.with(pushed, 1), route).map((value, node) => value - (drift[node] as number)),
    );
    responses.set(route, known);
  }
  return known;
}

function spread(bias: Float64Array, route: PcnaRoute): Float64Array {
  const nodes = new Float64Array(NODES);
  for (const [pushed, response] of responsesOn(route).entries()) {
    const push = bias[pushed] as number;
    if (push === 0) continue;
    for (let node = 0; node < nodes.length; node++)
      nodes[node] = (nodes[node] as number) + push * (response[node] as number);
  }
  return nodes;
}

/** A bias lifts a ring's six sites alike, and no exchange parts them. So a node is two numbers, and not 504. */
function energyAfter(
  nodes: Float64Array,
  { coupling, exchanges }: (typeof PTCA_STEPS)[Routes["ptca"]],
): number {
  const { alpha, beta, gamma } = coupling;
  const [rings, hubs] = [nodes.slice(), nodes.slice()];
  for (let done = 0; done < exchanges; done++) {
    let sum = 0;
    for (let node = 0; node < hubs.length; node++) {
      const hub = (hubs[node] as number) + beta * (rings[node] as number);
      rings[node] = (rings[node] as number) + gamma * hub;
      hubs[node] = hub;
      sum += hub;
    }
    const shared = (alpha * sum) / hubs.length;
    for (let node = 0; node < hubs.length; node++) hubs[node] = (1 - alpha) * (hubs[node] as number) + shared;
  }
  return rings.reduce((sum, ring, node) => sum + RING * ring * ring + (hubs[node] as number) ** 2, 0);
}

/**
 * The length of the difference that a bias makes to a pass's final tensor. The dynamics are linear, so it is the same
 * for every request, and this is exact.
 */
export function influenceOf(bias: Float64Array, routes: Routes, failed: readonly number[]): number {
  const nodes = spread(bias, routes.pcna);
  const step = PTCA_STEPS[routes.ptca];
  const exchanged = energyAfter(nodes, step);
  const passedBy = step.onlyFailed ? energyAfter(nodes, { ...step, exchanges: 0 }) : exchanged;
  const energy = gainsOf(failed).reduce(
    (sum, gain, channel) => sum + gain * gain * (failed.includes(channel) ? exchanged : passedBy),
    0,
  );
  return Math.sqrt(PHASES * energy);
}
