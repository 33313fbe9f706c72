import type { Environment } from "@/lib/runtime/config";
import { browserOrigin, publicOrigin } from "./origin";

export interface PhoneAddress {
  url: string;
  /** `local` means only this machine to whoever opens it. */
  reach: "secure" | "plain" | "local";
}

const OWN_MACHINE =
  /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|\[::ffff:7f[\da-f]{2}:[\da-f]+\])$/;

function describe(url: string): PhoneAddress {
  const { hostname, protocol } = new URL(url);
  if (OWN_MACHINE.test(hostname)) return { url, reach: "local" };
  return { url, reach: protocol === "https:" ? "secure" : "plain" };
}

/** The better, for a phone, of AUTH_URL and the address in this browser. */
export function phoneAddress(env: Environment, headers: Headers): PhoneAddress {
  const [given, seen] = [describe(publicOrigin(env, headers)), describe(browserOrigin(env, headers).origin)];
  const order = ["secure", "plain", "local"];
  return order.indexOf(seen.reach) < order.indexOf(given.reach) ? seen : given;
}
