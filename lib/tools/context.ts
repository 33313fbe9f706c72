import type { Tool } from "@/engine/tools/tool";
import type { NetworkDoor } from "@/lib/network/network-door";
import type { Environment } from "@/lib/runtime/config";
import type { Sandbox } from "@/lib/sandbox/sandbox";

/** What a running tool may use. It is made for one user and one conversation. */
export interface ToolContext {
  signal: AbortSignal;
  env: Environment;
  network: NetworkDoor;
  commandTimeoutMs: number;
  sandbox(): Promise<Sandbox>;
  workspace(): Promise<string>;
  /** Every tool that this user has, declared or not. */
  tools: readonly BuiltInTool[];
  /** The whole of an earlier result of this conversation that was shortened. */
  storedOutput(id: string): Promise<{ text: string; untrusted: boolean; fetched: boolean } | undefined>;
}

export type BuiltInTool = Tool<ToolContext>;

export function defineTool<Input>(tool: Tool<ToolContext, Input>): BuiltInTool {
  return tool;
}
