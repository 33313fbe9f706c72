import { AppError } from "@/engine/errors";
import type { SearchContext, SearchResult } from "./search-result";

const ADVICE = "Try again later; the owner can set BRAVE_API_KEY for steadier search.";

/** DuckDuckGo has no results API, so this reads its page for browsers without scripts. */
export async function searchDuckDuckGo(query: string, context: SearchContext): Promise<SearchResult[]> {
  const url = new URL("/html/", context.env.DUCKDUCKGO_ROOT || "https://html.duckduckgo.com");
  url.searchParams.set("q", withoutBangs(query));
  const { status, body } = await context.network.fetchPage(url.href, { signal: context.signal });
  // It throttles with 202, which looks like success.
  if ([202, 403, 429].includes(status))
    throw new AppError("upstream", `DuckDuckGo is limiting searches. ${ADVICE}`);
  if (status !== 200) throw new AppError("upstream", `DuckDuckGo answered HTTP ${status}. ${ADVICE}`);

  const { parseDocument, DomUtils } = await import("htmlparser2");
  type Nodes = ReturnType<typeof parseDocument>["children"];
  const withClass = (name: string, nodes: Nodes) =>
    DomUtils.findAll((element) => element.attribs.class?.split(/\s+/).includes(name) ?? false, nodes);

  const page = parseDocument(new TextDecoder().decode(body)).children;
  const blocks = withClass("result", page);
  const results = blocks.flatMap((block) => {
    const [link] = withClass("result__a", block.children);
    const target =
      link && !block.attribs.class?.includes("result--ad") && destination(link.attribs.href, url);
    if (!target) return [];
    const snippet = DomUtils.textContent(withClass("result__snippet", block.children));
    return { title: DomUtils.textContent(link), url: target, snippet };
  });
  const saysNone = ["no-results", "result--no-result"].some((name) => withClass(name, page).length > 0);
  if (results.length > 0 || saysNone) return results;
  throw new AppError("upstream", `DuckDuckGo sent a page without results. ${ADVICE}`);
}

/** Results link to a redirect that carries the real address. Other links to DuckDuckGo repeat the query. */
function destination(href: string | undefined, page: URL): string | undefined {
  if (!href || !URL.canParse(href, page)) return undefined;
  const link = new URL(href, page);
  const own = link.host === page.host || /(^|\.)duckduckgo\.com$/.test(link.hostname);
  return own ? (link.searchParams.get("uddg") ?? undefined) : link.href;
}

/** `!name`, `name!` and a leading backslash ask DuckDuckGo to redirect to another site, query and all. */
function withoutBangs(query: string): string {
  return query.replace(/(?<=^|\s)[!\\]+(?!=)|!+(?=\s|$)/g, "");
}
