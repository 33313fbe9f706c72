import { createECDH } from "node:crypto";
import type { PushMessage } from "@/engine/notifications/push-message";
import { networkFailure } from "@/lib/network/network-failure";
import type { Runtime } from "@/lib/runtime/runtime";

const TIMEOUT_MS = 10_000;
/** How long the push service keeps a message for a device that is off. */
const TTL_SECONDS = 86_400;
/** Apple's service refuses a contact on localhost. */
const NO_CONTACT = "mailto:a0p@example.com";

export interface Subscription {
  endpoint: string;
  keys: { p256dh: string; auth: string };
  /** Where a0p was open when the device was added. */
  origin: string;
}

/** They follow from the instance key, so every instance has the same ones and none has to store them. */
export function vapidKeys({ keys }: Runtime) {
  const pair = createECDH("prime256v1");
  pair.setPrivateKey(keys.pushSecret, "base64url");
  return { publicKey: pair.getPublicKey("base64url"), privateKey: keys.pushSecret };
}

/** Resolves to the push service's HTTP status. The library only builds the request: the network door sends it. */
export async function postPush(
  runtime: Runtime,
  { origin, ...subscription }: Subscription,
  message: PushMessage,
  signal?: AbortSignal,
): Promise<number> {
  const { generateRequestDetails } = await import("web-push");
  const { protocol, hostname } = new URL(origin);
  const subject = protocol === "https:" && hostname !== "localhost" ? origin : NO_CONTACT;
  const { headers, body } = generateRequestDetails(subscription, JSON.stringify(message), {
    vapidDetails: { subject, ...vapidKeys(runtime) },
    TTL: TTL_SECONDS,
    // Anything less waits until a dozing phone wakes.
    urgency: "high",
  });
  try {
    const response = await runtime.network.fetch(subscription.endpoint, {
      method: "POST",
      headers: Object.entries(headers).filter(([name]) => name !== "Content-Length"),
      body: new Uint8Array(body),
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    await response.body?.cancel();
    return response.status;
  } catch (error) {
    signal?.throwIfAborted();
    throw networkFailure(error, "The push service");
  }
}
