import { AppError } from "@/engine/errors";
import { checkedConnect, type NetworkPolicy } from "./checked-connect";
import { followRedirects } from "./follow-redirects";
import { parseHostName } from "./host-name";
import type { NetworkDoor } from "./network-door";
import { networkFailure } from "./network-failure";
import { readBody } from "./read-body";

const USER_AGENT = "Mozilla/5.0 (compatible; a0p)";

interface NetworkDoorOptions extends NetworkPolicy {
  /** For one page, with all its redirects. */
  pageTimeoutMs?: number;
  pageBytes?: number;
}

export function createNetworkDoor(options: NetworkDoorOptions): NetworkDoor {
  const { pageTimeoutMs = 20_000, pageBytes = 5 * 1024 * 1024, ...policy } = options;
  const unreadable = policy.allowHosts.find((name) => !parseHostName(name));
  if (unreadable !== undefined) {
    throw new AppError(
      "invalid",
      `A0P_ALLOW_HOSTS: write "${unreadable}" as host:port, such as nas.local:8080.`,
    );
  }

  let loaded: Promise<typeof globalThis.fetch> | undefined;
  const fetch: typeof globalThis.fetch = async (input, init) => {
    loaded ??= import("./checked-fetch").then(({ createCheckedFetch }) => createCheckedFetch(policy));
    return (await loaded)(input, init);
  };

  return {
    fetch,
    connect: (host, port) => checkedConnect(policy, host, port),

    async fetchPage(firstUrl, { maxBytes = pageBytes, ...request } = {}) {
      const deadline = AbortSignal.timeout(pageTimeoutMs);
      try {
        const { url, response } = await followRedirects(fetch, firstUrl, {
          ...request,
          headers: { "user-agent": USER_AGENT, ...Object.fromEntries(new Headers(request.headers)) },
          signal: request.signal ? AbortSignal.any([request.signal, deadline]) : deadline,
        });
        const contentType = response.headers.get("content-type") ?? "";
        return { url, status: response.status, contentType, ...(await readBody(response, maxBytes)) };
      } catch (error) {
        request.signal?.throwIfAborted();
        if (!deadline.aborted) throw networkFailure(error, "The site");
        throw new AppError("upstream", `The page did not arrive within ${pageTimeoutMs / 1000} s.`);
      }
    },
  };
}
