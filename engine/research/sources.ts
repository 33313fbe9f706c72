import type { ToolPart } from "@/engine/turn/entry";

/** For one stage. */
export const RESEARCH_LIMITS = { searches: 4, pages: 5 };

export interface Hit {
  title: string;
  url: string;
  snippet: string;
}

export interface Page {
  /** What it is cited by, from 1. */
  number: number;
  url: string;
  title: string | undefined;
  call: ToolPart;
}

/** A page's address as it is compared: a fragment names a place on the same page. */
export function pageAddress(text: string): string | undefined {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  url.hash = "";
  return url.href;
}

const addressOf = ({ name, input }: ToolPart) =>
  name === "fetch_url" ? pageAddress(String(Object(input).url)) : undefined;

export const wasTried = (url: string, calls: readonly ToolPart[]) =>
  calls.some((call) => addressOf(call) === url);

/** An address just before the mark of a shortened result may have lost its end. */
const HIT = /(?:^|\n\n)\d+\. (.*)\n(https?:\/\/\S+)(?=\n|$)(?!\n\[\d+ characters left out)(?:\n(.+))?/g;

/** The results of these calls' searches, each address once. */
export function hitsIn(calls: readonly ToolPart[]): Hit[] {
  const hits = new Map<string, Hit>();
  for (const { name, state, output = "" } of calls) {
    if (name !== "web_search" || state !== "done") continue;
    for (const [, title = "", address = "", snippet = ""] of output.matchAll(HIT)) {
      const url = pageAddress(address);
      if (url && !hits.has(url)) hits.set(url, { title, url, snippet });
    }
  }
  return [...hits.values()];
}

/** The pages that these calls really fetched, each once. */
export function pagesIn(calls: readonly ToolPart[]): Page[] {
  const hits = hitsIn(calls);
  const pages = new Map<string, Page>();
  for (const call of calls) {
    const url = call.state === "done" ? addressOf(call) : undefined;
    if (!url || pages.has(url)) continue;
    pages.set(url, { number: pages.size + 1, url, title: hits.find((hit) => hit.url === url)?.title, call });
  }
  return [...pages.values()];
}
