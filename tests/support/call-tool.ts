import { createNetworkDoor } from "@/lib/network/create-network-door";
import { openSandbox } from "@/lib/sandbox/open-sandbox";
import type { BuiltInTool, ToolContext } from "@/lib/tools/context";

/** Calls tools by name, checking the arguments as the tool door does. No name resolves beyond loopback. */
export function toolCaller(
  tools: BuiltInTool[],
  { allowHosts = [], ...overrides }: Partial<ToolContext> & { allowHosts?: string[] },
) {
  const network = createNetworkDoor({ allowHosts, resolve: async () => ["127.0.0.1"] });
  const context: ToolContext = {
    signal: new AbortController().signal,
    env: {},
    network,
    commandTimeoutMs: 20_000,
    searchMicros: 0,
    pay: (_fee, buy) => buy(),
    sandbox: () => openSandbox({ prefer: "auto", network }),
    workspace: () => Promise.reject(new Error("This test has no workspace.")),
    ...overrides,
  };
  return async (name: string, input: unknown) => {
    const tool = tools.find((candidate) => candidate.name === name);
    if (!tool) throw new Error(`There is no tool ${name}.`);
    return tool.run(tool.input.parse(input), context);
  };
}
