import { NODES } from "@/engine/tensor/exchange";

const SIGNIFICANT = 0.05;
const ALL_NODES = Array.from({ length: NODES }, (_, node) => node);

export interface Interference {
  seeds: [number, number];
  /** Those that the two push in opposite directions. */
  nodes: number[];
}

export function findInterference(biased: readonly { index: number; bias: Float64Array }[]): Interference[] {
  const pushing = biased.map(({ index, bias }) => ({
    index,
    bias,
    nodes: ALL_NODES.filter((node) => Math.abs(bias[node] as number) > SIGNIFICANT),
  }));
  return pushing.flatMap((one, at) =>
    pushing.slice(at + 1).flatMap((other): Interference[] => {
      const opposed = (node: number) => (one.bias[node] as number) * (other.bias[node] as number) < 0;
      const nodes = one.nodes.filter((node) => other.nodes.includes(node) && opposed(node));
      return nodes.length > 0 ? [{ seeds: [one.index, other.index], nodes }] : [];
    }),
  );
}
