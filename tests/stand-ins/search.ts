import { startWebSite } from "./web-site";

interface Hit {
  title: string;
  url: string;
  snippet: string;
}

export const BRAVE_KEY = "stand-in-brave-key";

const escaped = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** Brave's API and DuckDuckGo's HTML page on one loopback port, both answering with `find(query)`. */
export async function startSearch(find: (query: string) => Hit[]) {
  /** Set one to make that service answer with another status. */
  const statuses = { brave: 200, duckDuckGo: 200 };
  const site = await startWebSite(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://search.test");
    const query = searchParams.get("q") ?? "";
    if (pathname === "/html/") {
      const page = statuses.duckDuckGo === 200 ? resultsPage(query, find(query)) : "<p>Are you a person?</p>";
      return response
        .writeHead(statuses.duckDuckGo, { "content-type": "text/html; charset=UTF-8" })
        .end(page);
    }
    if (pathname !== "/res/v1/web/search") return response.writeHead(404).end();

    const withinLimits =
      query &&
      query.length <= 400 &&
      query.split(/\s+/).length <= 50 &&
      Number(searchParams.get("count")) <= 20;
    const status = headers["x-subscription-token"] === BRAVE_KEY && withinLimits ? statuses.brave : 422;
    response.writeHead(status, { "content-type": "application/json" });
    if (status !== 200) return response.end(JSON.stringify({ type: "ErrorResponse" }));
    const results = find(query).map(({ title, url, snippet }) => ({
      title,
      url,
      description: escaped(snippet),
    }));
    response.end(
      JSON.stringify({ query: { original: query }, web: results.length ? { results } : undefined }),
    );
  });
  return {
    ...site,
    statuses,
    /** Points a0p here. `host` must also be in `A0P_ALLOW_HOSTS`; add `BRAVE_API_KEY` to use Brave. */
    env: { BRAVE_API_ROOT: site.url, DUCKDUCKGO_ROOT: site.url },
  };
}

function resultsPage(query: string, hits: Hit[]): string {
  const block = ({ title, url, snippet }: Hit, kind: string) => `
    <div class="result ${kind}">
      <h2><a class="result__a" href="//duckduckgo.com/l/?uddg=${encodeURIComponent(url)}&amp;rut=1">${escaped(title)}</a></h2>
      <a class="result__snippet">${escaped(snippet)}</a>
    </div>`;
  const advert = block({ title: "Buy now", url: "https://advert.test/", snippet: "" }, "result--ad");
  const results = hits.map((hit) => block(hit, "web-result")).join("");
  const none = `<div class="no-results">Nothing found for ${escaped(query)}</div>`;
  return `<!doctype html><title>${escaped(query)}</title>${results ? advert + results : none}`;
}
