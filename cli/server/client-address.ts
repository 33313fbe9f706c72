import { isIP } from "node:net";

export const isLoopback = (address: string) => address === "::1" || /^127\.[\d.]+$/.test(address);

const withoutIpv6Mapping = (address: string) => address.replace(/^::ffff:(?=\d+\.)/i, "");

/**
 * Who is asking, for rate limits. A proxy adds its own peer at the end of X-Forwarded-For; whatever
 * stands before that came from the client and proves nothing.
 */
export function clientAddress(peer: string, forwardedFor: string | undefined, trustProxy: boolean): string {
  const direct = withoutIpv6Mapping(peer);
  if (!trustProxy && !isLoopback(direct)) return direct;
  const lastHop = forwardedFor?.split(",").at(-1)?.trim() ?? "";
  const withoutPort = lastHop.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, "$1$2");
  return isIP(withoutPort) ? withoutIpv6Mapping(withoutPort) : direct;
}
