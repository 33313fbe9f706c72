import { z } from "zod";
import { isAppError } from "@/engine/errors";
import type { ToolResult } from "@/engine/tools/tool";
import { defineTool } from "../context";
import { oneLine } from "../wording";
import { searchBrave } from "./brave";
import { searchDuckDuckGo } from "./duckduckgo";
import { RESULT_COUNT, type SearchResult } from "./search-result";

export const webSearch = defineTool({
  name: "web_search",
  description: "Search the web for titles, URLs and snippets. At most 50 words.",
  input: z.object({
    query: z
      .string()
      .trim()
      .refine((query) => query !== "", "is empty")
      .refine(
        (query) => query.length <= 400 && query.split(/\s+/).length <= 50,
        "is over 400 characters or 50 words",
      ),
  }),
  effect: "read",
  core: true,
  summarize: ({ query }) => `Search the web for ${oneLine(query, 60)}`,

  async run({ query }, context) {
    const key = context.env.BRAVE_API_KEY?.trim() || context.env.BRAVE_SEARCH_API_KEY?.trim();
    if (!key) return present(await searchDuckDuckGo(query, context));
    try {
      return present(await searchBrave(query, key, context));
    } catch (braveFailure) {
      if (!isAppError(braveFailure)) throw braveFailure;
      const notice = `${braveFailure.message} DuckDuckGo was asked instead.`;
      try {
        return { ...present(await searchDuckDuckGo(query, context)), notice };
      } catch (error) {
        if (!isAppError(error)) throw error;
        return { text: `${braveFailure.message} ${error.message}`, failed: true, notice };
      }
    }
  },
});

/** Never repeats the query: a URL in a result counts as already seen, and the model wrote the query. */
function present(results: SearchResult[]): ToolResult {
  const entries = results
    .filter(({ url }) => /^https?:\/\//.test(url) && URL.canParse(url))
    .slice(0, RESULT_COUNT)
    .map(({ title, url, snippet }, index) =>
      [`${index + 1}. ${oneLine(title, 120)}`, new URL(url).href, oneLine(snippet, 280)].join("\n").trim(),
    );
  return { text: entries.join("\n\n") || "No results. Try other words.", untrusted: true, fetched: true };
}
