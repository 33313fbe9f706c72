import { AppError } from "@/engine/errors";
import { followRedirects, type OutgoingRequest } from "@/lib/network/follow-redirects";
import { portOf } from "@/lib/network/host-name";
import type { NetworkDoor } from "@/lib/network/network-door";
import { readBody } from "@/lib/network/read-body";
import { COMMAND_LIMITS } from "../command-limits";
import { requireApproved } from "../host-approval";
import type { CurlRequest, CurlResponse } from "./messages";

/** Makes a request for just-bash's curl. Every hop must be an approved host, and passes the door. */
export async function curlRequest(
  network: NetworkDoor,
  hosts: string[],
  { url: firstUrl, followRedirects: follow, ...request }: CurlRequest,
  signal: AbortSignal,
): Promise<CurlResponse> {
  const send = (hop: string, outgoing: OutgoingRequest) => {
    const target = new URL(hop);
    requireApproved(hosts, target.hostname, portOf(target));
    return network.fetch(hop, { ...outgoing, signal });
  };
  const { url, response } = follow
    ? await followRedirects(send, firstUrl, request)
    : { url: firstUrl, response: await send(firstUrl, request) };
  const limit = COMMAND_LIMITS.justBashDownloadBytes;
  const { body, truncated } = await readBody(response, limit);
  if (truncated) throw new AppError("too_large", `This shell downloads at most ${limit / 1024 / 1024} MB.`);
  const { status, statusText } = response;
  return { url, status, statusText, headers: Object.fromEntries(response.headers), body };
}
