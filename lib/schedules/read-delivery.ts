import { createHmac } from "node:crypto";
import type { ScheduleRow } from "@/db/stores/schedules";
import { AppError } from "@/engine/errors";
import { SCHEDULE_LIMITS } from "@/engine/schedules/schedule";
import { passes } from "@/engine/schedules/senders";
import { cleanText } from "@/engine/text/clean-text";
import { createRedactor } from "@/engine/text/redact";
import { parseJson, readSmallBody } from "@/lib/http/read-json";
import { notify } from "@/lib/notifications/notify";
import type { UserRuntime } from "@/lib/runtime/caller";
import { isSameSecret, sha256 } from "@/lib/secrets/digest";
import { decodePage } from "@/lib/tools/web/decode-page";
import { senderSecretOf, takeHandshake } from "./sender-secret";
import { triggerOf } from "./triggers";
import type { Sender } from "./triggers/trigger";

const { deliveryBytes } = SCHEDULE_LIMITS;

export const KEY_HEADERS = ["Idempotency-Key", "Webhook-Id", "X-GitHub-Delivery"];

interface Delivery {
  text: string;
  /** The same in every attempt of its sender's. */
  key?: string | null;
}

async function readPlain(request: Request): Promise<Delivery> {
  const key = KEY_HEADERS.map((name) => request.headers.get(name)).find(Boolean);
  const body = await readSmallBody(request, {
    bytes: deliveryBytes,
    rule: `A delivery may be at most ${deliveryBytes / 1024} KB.`,
  });
  if (body.length === 0) return { key, text: "(Nothing was sent with the call.)" };
  // curl calls whatever it sends a form.
  const contentType = (request.headers.get("content-type") ?? "").replace(
    /^application\/x-www-form-urlencoded/i,
    "text/plain",
  );
  const { kind, text } = await decodePage({ body, contentType });
  if (kind === "other") throw new AppError("invalid", "A delivery must be text, such as JSON.");
  return { key, text: cleanText(text) };
}

function isSigned(
  { signature: { header, prefix } }: Sender,
  secret: string,
  body: Buffer,
  { headers }: Request,
) {
  const expected = prefix + createHmac("sha256", secret).update(body).digest("hex");
  return isSameSecret(headers.get(header) ?? "", expected);
}

/** Whoever sent it had the secret address, so it is most likely the service, and the user has to hear of it. */
async function refuseUnsigned(
  user: UserRuntime,
  { id, name, sealedSecret }: ScheduleRow,
  sender: Sender,
): Promise<never> {
  const why = sealedSecret
    ? "Its signature does not match the signing secret."
    : "a0p has no signing secret to check it with.";
  await user.change((change) =>
    notify(change, {
      kind: "failed",
      title: `“${name}” has refused a call`,
      body: `${why} ${sender.handshake ? `Make a new address, and a new subscription in ${sender.name}.` : `Copy the secret from the webhook's page in ${sender.name}.`}`,
      href: `/schedules#${id}`,
      key: `unsigned:${id}:${sha256(sealedSecret ?? "")}`,
    }),
  );
  throw new AppError("unauthenticated", why);
}

async function readSigned(user: UserRuntime, schedule: ScheduleRow, sender: Sender, request: Request) {
  const body = await readSmallBody(request);
  const json = parseJson(body);
  const token = sender.handshake?.(json);
  if (token) return void (await takeHandshake(user, schedule.id, sender.name, token));
  const secret = senderSecretOf(user, schedule);
  if (!secret || !isSigned(sender, secret, body, request)) return refuseUnsigned(user, schedule, sender);

  const report = sender.read(json);
  if (!report) throw new AppError("invalid", `That is not an event as ${sender.name} sends them.`);
  if (Math.abs(user.runtime.clock.now() - report.at) > sender.freshMs)
    throw new AppError("unauthenticated", "Its timestamp is too far from this server's clock.");
  if (!passes(report, sender.filter(schedule.trigger))) return undefined;
  return { key: report.id, text: createRedactor([secret])(cleanText(report.text)) };
}

/** Undefined if there is nothing to run for: it was a handshake, or the trigger's filter does not want it. */
export function readDelivery(
  user: UserRuntime,
  schedule: ScheduleRow,
  request: Request,
): Promise<Delivery | undefined> {
  const { sender } = triggerOf(schedule.trigger);
  return sender ? readSigned(user, schedule, sender, request) : readPlain(request);
}
