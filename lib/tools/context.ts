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
}

export type BuiltInTool = Tool<ToolContext>;

export function defineTool<Input>(tool: Tool<ToolContext, Input>): BuiltInTool {
  return tool;
}
