import { SurfaceFault } from "@/engine/surfaces/fault";
import { slowDown, statusFault, unreachable } from "./faults";
import { fetchWithin } from "./fetch-within";

export const CALL_MS = 15_000;
export const TRANSFER_MS = 120_000;

/** Where an app's addresses may point. With `apiRoot`, that server is the only place. */
export interface OwnHosts {
  app: string;
  names: RegExp;
  apiRoot?: string;
}

export function isOwn({ names, apiRoot }: OwnHosts, address: string): boolean {
  if (!URL.canParse(address)) return false;
  const url = new URL(address.replace(/^ws/, "http"));
  return apiRoot ? url.origin === new URL(apiRoot).origin : url.protocol === "https:" && names.test(url.host);
}

export function ownUrl(hosts: OwnHosts, address = ""): string {
  if (isOwn(hosts, address)) return address;
  throw new SurfaceFault(
    "refused",
    `${hosts.app} named an address that is not its own, so a0p did not call it.`,
  );
}

/** Calls an address that the app gave. No redirect is followed, because it could lead anywhere. */
export async function fetchOwn(
  hosts: OwnHosts,
  address: string | undefined,
  init: RequestInit,
  ms = CALL_MS,
) {
  const response = await fetchWithin(ms, ownUrl(hosts, address), init).catch((error) => {
    throw unreachable(hosts.app, error);
  });
  if (response.ok) return response;
  await response.body?.cancel().catch(() => {});
  if (response.status === 429) throw slowDown(hosts.app, Number(response.headers.get("retry-after")) * 1000);
  throw statusFault(hosts.app, response.status);
}

export async function downloadOwn(hosts: OwnHosts, address?: string, headers?: HeadersInit) {
  const { body } = await fetchOwn(hosts, address, { headers }, TRANSFER_MS);
  return (async function* () {
    try {
      yield* body ?? [];
    } catch (error) {
      throw unreachable(hosts.app, error);
    }
  })();
}
