import { Agent, buildConnector, fetch } from "undici";
import { checkedConnect, type NetworkPolicy } from "./checked-connect";
import { checkedUrl } from "./checked-url";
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
