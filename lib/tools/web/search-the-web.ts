import { AppError, isAppError } from "@/engine/errors";
import { searchBrave } from "./brave";
import { searchDuckDuckGo } from "./duckduckgo";
import type { SearchContext, SearchResult } from "./search-result";

/** Brave if the owner has a key, and otherwise or failing that DuckDuckGo. `onFallback` hears of the latter. */
export async function searchTheWeb(
  query: string,
  context: SearchContext,
  onFallback: (notice: string) => void,
): Promise<SearchResult[]> {
  const key = context.env.BRAVE_API_KEY?.trim() || context.env.BRAVE_SEARCH_API_KEY?.trim();
  if (!key) return searchDuckDuckGo(query, context);
  try {
    return await searchBrave(query, key, context);
  } catch (braveFailure) {
    if (!isAppError(braveFailure)) throw braveFailure;
    onFallback(`${braveFailure.message} DuckDuckGo was asked instead.`);
    return searchDuckDuckGo(query, context).catch((error) => {
      throw isAppError(error) ? new AppError(error.code, `${braveFailure.message} ${error.message}`) : error;
    });
  }
}
