import { startWebSite } from "./web-site";

export const X_TOKEN = "stand-in-x-bearer-token";
const WEEK_MS = 7 * 86_400_000;

/** GitHub's repository search, Hugging Face's lists and X's recent search on one loopback port, with their limits. */
export async function startResearchSites(now: () => number) {
  const sites = { repositories: [], models: [], spaces: [], posts: [], status: 200 };
  const site = await startWebSite(({ url, headers }, response) => {
    const { pathname, searchParams } = new URL(url, "http://research.test");
    const send = (status, body = {}) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    if (sites.status !== 200) return send(sites.status, { message: "API rate limit exceeded" });

    if (pathname === "/search/repositories") {
      if (!headers["user-agent"]) return send(403);
      if (!searchParams.get("q") || searchParams.get("q").length > 256) return send(422);
      return send(200, {
        total_count: sites.repositories.length,
        incomplete_results: false,
        items: sites.repositories,
      });
    }
    if (pathname === "/api/models") return send(200, sites.models);
    if (pathname === "/api/spaces") return send(200, sites.spaces);
    if (pathname !== "/2/tweets/search/recent") return send(404);

    if (headers.authorization !== `Bearer ${X_TOKEN}`) return send(401);
    const [start, most] = [
      Date.parse(searchParams.get("start_time")),
      Number(searchParams.get("max_results")),
    ];
    const inRange = start > now() - WEEK_MS && start < now() - 10_000 && most >= 10 && most <= 100;
    if (!inRange || searchParams.get("query").length > 512) return send(400);
    const data = sites.posts.filter(({ at }) => at >= start).slice(0, most);
    send(200, { data: data.length > 0 ? data : undefined, meta: { result_count: data.length } });
  });
  const env = { GITHUB_API_ROOT: site.url, HUGGINGFACE_API_ROOT: site.url, X_API_ROOT: site.url };
  return Object.assign(sites, site, { env });
}
