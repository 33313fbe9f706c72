import { z } from "zod";
import { LIMITS } from "@/engine/limits";
import { SEARCH_MEMORY } from "@/engine/memory/fact";
import { describeItem } from "@/engine/search/describe-item";
import { asItem } from "@/lib/search/find-passages";
import { searchMemory } from "@/lib/search/search";
import { defineTool } from "../context";

export const searchMemoryTool = defineTool({
  name: SEARCH_MEMORY,
  description:
    "Search the remembered facts and all past and imported conversations, to recall what the user said or was " +
    "told earlier. Give words that the text would hold; a date or a speaker's name helps.",
  input: z.object({ query: z.string().trim().min(1).max(400), limit: z.int().min(1).max(20).default(8) }),
  effect: "read",
  outputChars: LIMITS.pageOutputChars,
  summarize: ({ query }) => `Search memory: ${query}`,

  async run({ query, limit }, { user, meaningOf }) {
    const items = (await searchMemory(user, query, limit, await meaningOf(query))).map(asItem);
    if (items.length === 0) return { text: "Nothing matches. Try other words for the same thing." };
    return { text: items.map(describeItem).join("\n"), untrusted: items.some(({ untrusted }) => untrusted) };
  },
});
