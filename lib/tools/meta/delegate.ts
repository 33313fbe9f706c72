import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import { defineTool } from "../context";

export const delegate = defineTool({
  name: "delegate",
  description:
    "Hand a task to a sub-agent that has your tools and workspace, and get its final answer. It sees only the task, " +
    "so say all it needs. Several calls in one round work in parallel.",
  input: z.object({ task: z.string().trim().min(1).max(20_000) }),
  // The call itself changes nothing: each of the sub-agent's own calls passes the tool door.
  effect: "read",
  capability: "sub_agents",
  background: true,
  outputChars: LIMITS.pageOutputChars,
  summarize: ({ task }) => `Sub-agent: ${task}`,
  run: async ({ task }) => ({ text: "", task }),
});
