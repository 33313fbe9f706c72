import { AppError } from "@/engine/errors";
import type { Delivery } from "@/engine/hooks/hook";
import { LIMITS } from "@/engine/limits";
import type { Redactor } from "@/engine/text/redact";
import type { NetworkDoor } from "@/lib/network/network-door";
import { networkFailure } from "@/lib/network/network-failure";
import { readBody } from "@/lib/network/read-body";
import { sha256 } from "@/lib/secrets/digest";

interface Recipient {
  id: string;
  url: string;
  secret: string;
}

/** Texts are cleaned before they are escaped, which could disguise a secret; the names of fields after. */
function bodyOf({ point, data }: Delivery, sentAt: Date, redact: Redactor): string {
  const payload = { type: point, timestamp: sentAt.toISOString(), data };
  return redact(JSON.stringify(payload, (_, value) => (typeof value === "string" ? redact(value) : value)));
}

async function readReplyBody(response: Response): Promise<string> {
  if (!response.ok) {
    await response.body?.cancel();
    const redirect = response.status >= 300 && response.status < 400 ? " Redirects are not followed." : "";
    throw new AppError("upstream", `It answered with HTTP ${response.status}.${redirect}`);
  }
  const { body, truncated } = await readBody(response, LIMITS.jsonBytes);
  if (truncated) throw new AppError("upstream", `Its reply is over ${LIMITS.jsonBytes / 2 ** 20} MB.`);
  return new TextDecoder().decode(body);
}

/** One request as Standard Webhooks has it, through the network door. It is never retried. */
export async function sendDelivery(
  { network, redact, signal }: { network: NetworkDoor; redact: Redactor; signal?: AbortSignal },
  { id: hookId, url, secret }: Recipient,
  delivery: Delivery,
): Promise<string> {
  const { Webhook } = await import("standardwebhooks");
  const id = `msg_${sha256(`${hookId}/${delivery.point}/${delivery.step}`).slice(0, 32)}`;
  const sentAt = new Date();
  const body = bodyOf(delivery, sentAt, redact);
  const headers = {
    "content-type": "application/json",
    "user-agent": "a0p",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, sentAt, body),
  };
  const deadline = AbortSignal.timeout(LIMITS.hookMs);
  try {
    const response = await network.fetch(url, {
      method: "POST",
      headers,
      body,
      signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
    });
    return redact(await readReplyBody(response));
  } catch (error) {
    if (!deadline.aborted) throw networkFailure(error, "It");
    throw new AppError("upstream", `It did not answer within ${LIMITS.hookMs / 1000} s.`);
  }
}
