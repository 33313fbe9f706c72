/** A tensor is nodes × channels × phases × sites, flat and row-major. Only the number of channels varies. */
export const NODES = 53;
export const PHASES = 8;
/** Six on a ring, and then the hub. */
export const SITES = 7;

const RING = 6;

export interface Coupling {
  /** Between the hubs of all nodes. */
  alpha: number;
  /** From a ring to its hub. */
  beta: number;
  /** From a hub to its ring. */
  gamma: number;
}

export const FROZEN_COUPLING: Readonly<Coupling> = { alpha: 0.1, beta: 0.2, gamma: 0.1 };

export const createTensor = (channels: number) => new Float64Array(NODES * channels * PHASES * SITES);

export const channelsOf = (tensor: Float64Array) => tensor.length / (NODES * PHASES * SITES);

/** Where the seven sites of a node's channel and phase begin. */
export const heptagramAt = (channels: number, node: number, channel: number, phase: number) =>
  ((node * channels + channel) * PHASES + phase) * SITES;

/** Turns one ring a step, couples it with its hub, and gives the hub. Written out, it is twice as fast as a loop. */
function turnAndCouple(x: Float64Array, at: number, forwards: boolean, beta: number, gamma: number): number {
  const a = x[at] as number;
  const b = x[at + 1] as number;
  const c = x[at + 2] as number;
  const d = x[at + 3] as number;
  const e = x[at + 4] as number;
  const f = x[at + 5] as number;
  const hub = (x[at + RING] as number) + (beta / RING) * (a + b + c + d + e + f);
  const lift = gamma * hub;
  x[at] = (forwards ? f : b) + lift;
  x[at + 1] = (forwards ? a : c) + lift;
  x[at + 2] = (forwards ? b : d) + lift;
  x[at + 3] = (forwards ? c : e) + lift;
  x[at + 4] = (forwards ? d : f) + lift;
  x[at + 5] = (forwards ? e : a) + lift;
  x[at + RING] = hub;
  return hub;
}

/** One PTCA exchange, in place. Channels and phases never mix, so it can be held to `only` some channels. */
export function exchange(tensor: Float64Array, coupling = FROZEN_COUPLING, only?: readonly number[]): void {
  const { alpha, beta, gamma } = coupling;
  const perNode = tensor.length / NODES;
  for (let first = 0; first < perNode; first += SITES) {
    if (only && !only.includes(Math.floor(first / (PHASES * SITES)))) continue;
    let hubs = 0;
    for (let node = 0; node < NODES; node++)
      hubs += turnAndCouple(tensor, node * perNode + first, node % 2 === 0, beta, gamma);
    const shared = (alpha * hubs) / NODES;
    for (let hub = first + RING; hub < tensor.length; hub += perNode)
      tensor[hub] = (1 - alpha) * (tensor[hub] as number) + shared;
  }
}
