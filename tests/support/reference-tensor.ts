// PTCA and PCNA as the specification words them: nested arrays, no tricks, nothing changed in place.

const range = (length) => Array.from({ length }, (_, at) => at);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const mod = (value, size) => ((value % size) + size) % size;

/** As `[node][channel][phase][site]`. Flattened, it is in the engine's own order. */
export const nestedTensor = (channels, value) =>
  range(53).map(() => range(channels).map(() => range(8).map(() => range(7).map(value))));

export function referenceExchange(X, { beta = 0.2, gamma = 0.1, only = range(X[0].length) } = {}) {
  const each = (tensor, change) =>
    tensor.map((node, s) =>
      node.map((channel, c) =>
        channel.map((sites, p) => (only.includes(c) ? change(sites, s, c, p) : sites)),
      ),
    );
  const rotated = each(X, (sites, s) => [...range(6).map((k) => sites[mod(k - (-1) ** s, 6)]), sites[6]]);
  const coupled = each(rotated, (sites) => {
    const hub = sites[6] + beta * mean(sites.slice(0, 6));
    return [...sites.slice(0, 6).map((value) => value + gamma * hub), hub];
  });
  const H = X[0].map((channel, c) => channel.map((_, p) => mean(coupled.map((node) => node[c][p][6]))));
  return each(coupled, (sites, _, c, p) => sites.with(6, 0.9 * sites[6] + 0.1 * H[c][p]));
}

const around = (distances) => (i) => distances.flatMap((d) => [mod(i + d, 53), mod(i - d, 53)]);

const NEIGHBOURS = {
  adjacency_8: around([1, 2, 3, 4, 5, 6, 7, 14]),
  ring_53: around([1]),
  full_diffusion: (i) => range(53).filter((j) => j !== i),
  hub_only: () => [0],
};

export const referenceSolve = (start, route) =>
  range(10).reduce(
    (x) =>
      x.map((value, i) => {
        const neighbours = mean(NEIGHBOURS[route](i).map((j) => x[j]));
        return (
          value + 0.01 * (0.6 * (neighbours - value) + 0.4 * Math.sin((i * 2 * Math.PI) / 53) - 0.2 * value)
        );
      }),
    start,
  );
