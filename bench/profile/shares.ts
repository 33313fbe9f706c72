import type { Profiler } from "node:inspector";

/** A sample goes to the innermost frame that one of these matches. */
const PARTS: [name: string, file: RegExp][] = [
  ["collecting garbage", /^\(garbage collector\)$/],
  [
    "hashing and signing the audit chain",
    /engine\/audit|lib\/(audit|secrets)|canonicalize|node:internal\/crypto/,
  ],
  ["building and sending statements, and reading their rows", /node_modules\/(pg|drizzle-orm)|\/db\//],
  ["the AI SDK and its schemas", /node_modules\/(@ai-sdk|ai|zod|eventsource-parser)\/|lib\/providers/],
  ["HTTP and web streams", /node:_http|webstreams|undici|lib\/http|cli\/server/],
  ["memory and search", /(engine|lib)\/(search|memory|seeds|skills|facts|traits)\//],
  [
    "the engine's guidance, learning and logs",
    /(engine|lib)\/(edcm|tensor|triad|bandit|guidance|digest|logs|subcore|psi|omega)\//,
  ],
  ["the turn itself: prompt, budget, tools and events", /\/(engine|lib|app)\//],
];
const REST = "Node's event loop, sockets and promises";

/** The share of the busy samples that each part has, largest first. */
export function sharesOf({ nodes, samples = [] }: Profiler.Profile): [name: string, share: number][] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Map(nodes.flatMap(({ id, children = [] }) => children.map((child) => [child, id])));
  function partOf(id: number | undefined): string {
    const frame = byId.get(id ?? -1)?.callFrame;
    if (!frame) return REST;
    return (
      PARTS.find(([, file]) => file.test(frame.url || frame.functionName))?.[0] ??
      partOf(parents.get(id ?? -1))
    );
  }

  const busy = samples.filter((id) => byId.get(id)?.callFrame.functionName !== "(idle)");
  const shares = new Map<string, number>();
  for (const part of busy.map(partOf)) shares.set(part, (shares.get(part) ?? 0) + 1 / busy.length);
  return [...shares].sort(([, a], [, b]) => b - a);
}
