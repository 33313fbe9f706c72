import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import { searchTools } from "@/engine/tools/search-tools";
import { defineTool } from "../context";

const NAMES_LISTED = 60;

export const findTools = defineTool({
  name: "find_tools",
  description:
    "Search for more tools by what you need to do, such as searching inside files. Those found can be called in your next step.",
  input: z.object({ query: z.string().min(1).max(400) }),
  effect: "read",
  core: true,
  summarize: ({ query }) => `Look for a tool: ${query}`,

  async run({ query }, { tools, toolWeight }) {
    const hidden = tools.filter((tool) => !tool.core);
    const found = searchTools(hidden, query, toolWeight).slice(
      0,
      LIMITS.declaredTools - (tools.length - hidden.length),
    );
    if (found.length === 0) {
      const names = hidden
        .map(({ name }) => name)
        .filter((name) => toolWeight(name) > 0)
        .slice(0, NAMES_LISTED);
      return { text: `No tool matches. Search again with one of these names: ${names.join(", ")}.` };
    }
    const lines = found.map(({ name, description }) => `- ${name}: ${description}`);
    return { text: `You can now call:\n${lines.join("\n")}`, reveals: found.map(({ name }) => name) };
  },
});
