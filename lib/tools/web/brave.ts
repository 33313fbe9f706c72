import { z } from "zod";
import { AppError } from "@/engine/errors";
import { bareText } from "./bare-text";
import { RESULT_COUNT, type SearchContext, type SearchResult } from "./search-result";

const result = z.object({ title: z.string(), url: z.string(), description: z.string().nullish() });
const reply = z.object({ web: z.object({ results: z.array(result) }).nullish() });

export async function searchBrave(
  query: string,
  key: string,
  context: SearchContext,
): Promise<SearchResult[]> {
  if (!/^[!-~]+$/.test(key)) throw new AppError("invalid", "BRAVE_API_KEY holds characters that no key has.");
  const url = new URL("/res/v1/web/search", context.env.BRAVE_API_ROOT || "https://api.search.brave.com");
  url.search = `${new URLSearchParams({ q: query, count: `${RESULT_COUNT}`, text_decorations: "false" })}`;
  const headers = { accept: "application/json", "x-subscription-token": key };
  const { status, body } = await context.pay(
    { provider: "brave", service: "web search", micros: context.searchMicros },
    () => context.network.fetchPage(url.href, { headers, signal: context.signal }),
    (page) => page.status === 200,
  );
  if (status !== 200)
    throw new AppError("upstream", `Brave Search answered HTTP ${status}${advice(status)}.`);
  return Promise.all(
    parse(body).map(async ({ title, url, description }) => ({
      title: await bareText(title),
      url,
      snippet: await bareText(description ?? ""),
    })),
  );
}

function parse(body: Uint8Array) {
  try {
    return reply.parse(JSON.parse(new TextDecoder().decode(body))).web?.results ?? [];
  } catch {
    throw new AppError("upstream", "Brave Search sent a reply that could not be read.");
  }
}

function advice(status: number): string {
  if ([401, 403, 422].includes(status)) return ": check BRAVE_API_KEY";
  return [402, 429].includes(status) ? ": the plan's limit is reached" : "";
}
