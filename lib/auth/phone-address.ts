import { networkInterfaces } from "node:os";
import type { Environment } from "@/lib/runtime/config";
import { listeningAddresses, urlOf } from "@/lib/runtime/network-addresses";
import { browserOrigin, publicOrigin } from "./origin";

export interface PhoneAddress {
  url: string;
  /** `local` means only this machine to whoever opens it. */
  reach: "secure" | "plain" | "local";
  /** Read from the machine's interfaces, so no browser is known to have reached it. */
  isUntried?: boolean;
}

const OWN_MACHINE =
  /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;

function describe(url: string): PhoneAddress {
  const { hostname, protocol } = new URL(url);
  if (OWN_MACHINE.test(hostname)) return { url, reach: "local" };
  return { url, reach: protocol === "https:" ? "secure" : "plain" };
}

/** Whether the server listens to more than its own machine. */
export const isOpenToNetwork = ({ HOST }: Environment) =>
  Boolean(HOST && !/^(127\.|::1$|localhost$)/.test(HOST));

function networkAddress(env: Environment, interfaces: typeof networkInterfaces): PhoneAddress | undefined {
  const [address] = env.HOST && isOpenToNetwork(env) ? listeningAddresses(env.HOST, interfaces) : [];
  return address
    ? { url: urlOf(address, Number(env.PORT ?? 3000)), reach: "plain", isUntried: true }
    : undefined;
}

/** The better, for a phone, of AUTH_URL and the address in this browser, or else the machine's on its network. */
export function phoneAddress(
  env: Environment,
  headers: Headers,
  interfaces = networkInterfaces,
): PhoneAddress {
  const [given, seen] = [describe(publicOrigin(env, headers)), describe(browserOrigin(env, headers).origin)];
  const order = ["secure", "plain", "local"];
  const better = order.indexOf(seen.reach) < order.indexOf(given.reach) ? seen : given;
  return better.reach === "local" ? (networkAddress(env, interfaces) ?? better) : better;
}
