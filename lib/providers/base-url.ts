import { AppError } from "@/engine/errors";
import { covers, portOf } from "@/lib/network/host-name";
import { isPublicAddress } from "@/lib/network/public-address";
import type { Provider } from "./provider";
import { originOf } from "./slot-config";

/** People paste a provider's bare host, or the whole endpoint that a manual shows. */
export function tidyBaseUrl({ id, defaultBaseUrl }: Provider, pasted: string): string {
  const url = URL.parse(pasted);
  if (!url) return defaultBaseUrl;
  const path = url.pathname
    .replace(/\/+$/, "")
    .replace(/\/chat\/completions$|(?<=\/v\d\w*)\/(chat|messages|agent|models(\/.+)?)$/, "");
  // For OpenAI this ending is how a gateway's slot asks for the Responses protocol.
  const base = id === "openai" ? path : path.replace(/\/responses$/, "");
  return base === "" && url.origin === originOf(defaultBaseUrl) ? defaultBaseUrl : url.origin + base;
}

function isPlainlyPrivate(hostname: string): boolean {
  if (/^\[|^[\d.]+$/.test(hostname)) return !isPublicAddress(hostname.replace(/^\[|\]$/g, ""));
  return /^[^.]+\.?$|\.(localhost|local|internal|lan|home\.arpa)\.?$/.test(hostname);
}

/** Says early what the network door would say at every call. A name is resolved only by the door. */
export function requireMemberMayUse(baseUrl: string, allowHosts: readonly string[]): void {
  const url = new URL(baseUrl);
  if (covers(allowHosts, url.hostname, portOf(url))) return;
  if (url.protocol === "https:" && !isPlainlyPrivate(url.hostname)) return;
  throw new AppError(
    "invalid",
    "baseUrl: a member's slot needs a public https:// address. " +
      `The owner can allow this one by adding ${url.hostname}:${portOf(url)} to A0P_ALLOW_HOSTS.`,
  );
}
