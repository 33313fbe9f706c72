import { z } from "zod";
import { clipLine } from "@/engine/text/clip";
import { isAlwaysDeclared, withinRoom } from "@/engine/tools/declare-tools";
import { searchTools } from "@/engine/tools/search-tools";
import { defineTool } from "../context";

const NAMES_LISTED = 100;
/** The whole description comes with the declaration. */
const ADDED_CHARS = 300;

export const findTools = defineTool({
  name: "find_tools",
  description:
    "Search for more tools by what you need to do, such as searching inside files, or using mail, Drive or GitHub. Those found can be called in your next step.",
  input: z.object({ query: z.string().min(1).max(400) }),
  effect: "read",
  capability: "core",
  core: true,
  summarize: ({ query }) => `Look for a tool: ${query}`,

  async run({ query }, { tools, toolWeight }) {
    const hidden = tools.filter((tool) => !isAlwaysDeclared(tool));
    const found = withinRoom(tools, searchTools(hidden, query, toolWeight));
    if (found.length === 0) {
      // A server's own words stay out, or a search that found nothing would mark the conversation.
      const names = hidden
        .filter(({ name }) => toolWeight(name) > 0)
        .map(({ name, added }) => added?.server ?? name);
      const listed = [...new Set(names)].slice(0, NAMES_LISTED);
      return { text: `No tool matches. Search again with one of these names: ${listed.join(", ")}.` };
    }
    const lines = found.map(
      ({ name, description, added }) =>
        `- ${name}: ${added ? clipLine(description, ADDED_CHARS) : description}`,
    );
    return {
      text: `You can now call:\n${lines.join("\n")}`,
      reveals: found.map(({ name }) => name),
      untrusted: found.some(({ untrusted }) => untrusted) || undefined,
    };
  },
});
