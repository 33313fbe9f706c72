import { readStanding } from "@/db/stores/standing";
import { declarationOf } from "@/engine/tools/declare-tools";
import type { Caller } from "@/lib/runtime/caller";
import { delegate } from "./meta/delegate";
import { TOOLS } from "./registry";

export async function listTools(caller: Caller) {
  const { settings } = await readStanding(caller);
  const { workspaceWrites, subAgents } = settings;
  return TOOLS.map((tool) => ({
    name: tool.name,
    description: tool.description,
    parameters: declarationOf(tool).inputSchema,
    effect: tool.effect,
    available:
      tool.isOn?.(settings) !== false &&
      !(tool.ownerOnly && caller.user.role !== "owner") &&
      !(tool.effect === "write" && workspaceWrites === "never") &&
      !(tool === delegate && subAgents === 0),
  }));
}
