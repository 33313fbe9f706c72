import { Agent, buildConnector, fetch } from "undici";
import { AppError } from "@/engine/errors";
import { checkedConnect, type NetworkPolicy } from "./checked-connect";
import { covers, portOf } from "./host-name";
import { networkFailure } from "./network-failure";

/** A `fetch` whose sockets all come from `checkedConnect`, and which follows no redirect. */
export function createCheckedFetch(policy: NetworkPolicy): typeof globalThis.fetch {
  const startTls = buildConnector({});
  const dispatcher = new Agent({
    // A model may think for many minutes; callers bring their own signal.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect(target, done) {
      const secure = target.protocol === "https:";
      checkedConnect(policy, target.hostname, Number(target.port) || (secure ? 443 : 80))
        .then((socket) => (secure ? startTls({ ...target, httpSocket: socket }, done) : done(null, socket)))
        .catch((error: Error) => done(error, null));
    },
  });

  return async (input, init) => {
    const original = typeof input === "object" && "url" in input ? input : undefined;
    const url = checkedUrl(policy, original?.url ?? String(input));
    const signal = init?.signal ?? original?.signal;
    // undici does not know Node's own Request, Headers and FormData, so they are taken apart first.
    const request = new Request(input, init);
    const body = request.body ? await request.arrayBuffer() : undefined;
    try {
      const options = { method: request.method, headers: [...request.headers], body, signal, dispatcher };
      return (await fetch(url, { ...options, redirect: "manual" })) as unknown as Response;
    } catch (error) {
      signal?.throwIfAborted();
      throw networkFailure(error, url.hostname);
    }
  };
}

function checkedUrl(policy: NetworkPolicy, text: string): URL {
  if (!URL.canParse(text)) {
    throw new AppError(
      "invalid",
      "That is not a web address. Give a whole one, such as https://example.com/.",
    );
  }
  const url = new URL(text);
  if (url.username || url.password) {
    throw new AppError("invalid", "A web address with a user name or password in it is not fetched.");
  }
  if (url.protocol === "https:") return url;
  if (url.protocol !== "http:") throw new AppError("forbidden", "Only https:// addresses are fetched.");
  if (covers(policy.allowHosts, url.hostname, portOf(url))) return url;
  throw new AppError(
    "forbidden",
    `Plain HTTP to ${url.host} is not allowed. Use https://, ` +
      `or the owner can add ${url.hostname}:${portOf(url)} to A0P_ALLOW_HOSTS.`,
  );
}
