import { AppError } from "@/engine/errors";

const MAX_REDIRECTS = 10;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];
/** Any other header may hold a key, whatever it is called. */
const HEADERS_FOR_ANYONE = ["accept", "accept-language", "user-agent"];

export interface OutgoingRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array<ArrayBuffer>;
  signal?: AbortSignal;
}

/** Sends each hop through `send`, which judges it afresh. Nothing private goes on to another origin. */
export async function followRedirects(
  send: (url: string, request: OutgoingRequest) => Promise<Response>,
  firstUrl: string,
  firstRequest: OutgoingRequest,
): Promise<{ url: string; response: Response }> {
  let url = firstUrl;
  let request = firstRequest;
  for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
    const response = await send(url, request);
    const location = REDIRECT_STATUSES.includes(response.status) && response.headers.get("location");
    if (!location) return { url: new URL(url).href, response };
    await response.body?.cancel().catch(() => {});

    const from = new URL(url);
    // Header values arrive as Latin-1, while servers write UTF-8 into this one.
    const target = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16)}`);
    if (!URL.canParse(target, url)) throw new AppError("upstream", `${from.host} sent a broken redirect.`);
    const to = new URL(target, url);
    request = nextRequest(request, response.status, from, to);
    url = to.href;
  }
  throw new AppError("upstream", `That address redirects more than ${MAX_REDIRECTS} times.`);
}

function nextRequest(request: OutgoingRequest, status: number, from: URL, to: URL): OutgoingRequest {
  const becomesGet = status < 307 && request.method !== "HEAD";
  const next = becomesGet ? { ...request, method: "GET", body: undefined } : request;
  const sameOrigin = to.origin === from.origin;
  if (!sameOrigin && next.body !== undefined) {
    throw new AppError(
      "forbidden",
      `${from.host} asked for the request's data to go to ${to.host}; it did not.`,
    );
  }
  const headers = Object.entries(next.headers ?? {}).filter(([name]) =>
    sameOrigin ? !(becomesGet && /^content-/i.test(name)) : HEADERS_FOR_ANYONE.includes(name.toLowerCase()),
  );
  return { ...next, headers: Object.fromEntries(headers) };
}
