import { LIMITS } from "@/engine/limits";
import { READ_OUTPUT } from "@/engine/tools/shape-output";
import type { Tool } from "@/engine/tools/tool";
import type { Charter } from "./run";

const FIND_TOOLS = "find_tools";

/** A short list of tools is declared whole, and a long one can be searched. */
const fitsPrompt = ({ tools, declares = [] }: Charter) =>
  tools !== undefined && tools.length + declares.length < LIMITS.declaredTools;

export function isInCharter(name: string, charter: Charter): boolean {
  const { tools, declares } = charter;
  if (!tools || name === READ_OUTPUT || tools.includes(name) || declares?.includes(name)) return true;
  return name === FIND_TOOLS && !fitsPrompt(charter);
}

/** The tools of a turn that a job began. */
export function underCharter<Context>(tools: readonly Tool<Context>[], charter: Charter): Tool<Context>[] {
  return tools.flatMap((tool) => {
    const { name } = tool;
    if (charter.declares?.includes(name)) return { ...tool, core: true };
    if (tool.forJobs || !isInCharter(name, charter)) return [];
    return name !== READ_OUTPUT && fitsPrompt(charter) ? { ...tool, core: true } : tool;
  });
}
