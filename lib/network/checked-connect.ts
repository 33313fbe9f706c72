import { lookup } from "node:dns/promises";
import { once } from "node:events";
import net from "node:net";
import { AppError } from "@/engine/errors";
import { covers, parseHostName } from "./host-name";
import { networkFailure } from "./network-failure";

const CONNECT_TIMEOUT_MS = 10_000;

export interface NetworkPolicy {
  /** `host:port` names that may be private, and may speak plain HTTP. */
  allowHosts: readonly string[];
  /** Gives every IP address of a name. The default is the system's resolver. */
  resolve?: (host: string) => Promise<string[]>;
}

/** The only place that opens a socket. It resolves once, so a name cannot change between check and use. */
export async function checkedConnect(policy: NetworkPolicy, name: string, port: number): Promise<net.Socket> {
  const host = parseHostName(`${net.isIPv6(name) ? `[${name}]` : name}:${port}`)?.host;
  if (!host) throw new AppError("invalid", "That is not a valid host name and port.");
  try {
    return await connectPinned(await checkedAddresses(policy, host, port), port);
  } catch (error) {
    throw networkFailure(error, host);
  }
}

async function checkedAddresses(policy: NetworkPolicy, host: string, port: number): Promise<string[]> {
  const literal = host.replace(/^\[|\]$/g, "");
  const addresses = net.isIP(literal) ? [literal] : await (policy.resolve ?? resolveWithSystem)(host);
  if (addresses.length === 0) throw new AppError("upstream", `${host} was not found. Check its spelling.`);
  if (covers(policy.allowHosts, host, port)) return addresses;

  const { isPublicAddress } = await import("./public-address");
  if (addresses.every(isPublicAddress)) return addresses;
  throw new AppError(
    "forbidden",
    `${host} is a private or reserved address, so it was not contacted. ` +
      `The owner can allow it by adding ${host}:${port} to A0P_ALLOW_HOSTS.`,
  );
}

async function resolveWithSystem(host: string): Promise<string[]> {
  return (await lookup(host, { all: true })).map(({ address }) => address);
}

async function connectPinned(addresses: string[], port: number): Promise<net.Socket> {
  const answer = addresses.map((address) => ({ address, family: net.isIP(address) }));
  const socket = net.connect({
    // Any name will do: it makes Node ask `lookup`, and try each checked address in turn.
    host: "pinned.invalid",
    port,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: 1_000,
    lookup: (_host, _options, done) => process.nextTick(done, null, answer),
  });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}
