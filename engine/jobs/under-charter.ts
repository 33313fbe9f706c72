import { LIMITS } from "@/engine/limits";
import { READ_OUTPUT } from "@/engine/tools/shape-output";
import type { Tool } from "@/engine/tools/tool";
import type { Charter } from "./run";

const FIND_TOOLS = "find_tools";

/** The tools of a turn that a job began. A short list is declared whole, and a long one can be searched. */
export function underCharter<Context>(tools: readonly Tool<Context>[], charter: Charter): Tool<Context>[] {
  const { tools: allowed, declares = [] } = charter;
  const fitsPrompt = allowed !== undefined && allowed.length + declares.length < LIMITS.declaredTools;
  return tools.flatMap((tool) => {
    const { name } = tool;
    if (declares.includes(name)) return { ...tool, core: true };
    if (tool.forJobs) return [];
    if (!allowed || name === READ_OUTPUT) return tool;
    if (allowed.includes(name)) return fitsPrompt ? { ...tool, core: true } : tool;
    return name === FIND_TOOLS && !fitsPrompt ? tool : [];
  });
}
