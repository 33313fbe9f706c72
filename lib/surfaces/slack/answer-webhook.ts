import { createHmac } from "node:crypto";
import { z } from "zod";
import { jsonOrNothing } from "@/engine/text/json-or-nothing";
import { isSameSecret } from "@/lib/secrets/digest";
import type { Ears } from "../bot";
import { acknowledgeOnceHeard, refuseUnsigned } from "../wire/signed-call";
import type { Reader } from "./read-message";
import { readPayload } from "./read-payload";

const verification = z.object({ type: z.literal("url_verification"), challenge: z.string() });

function isSigned(secret: string, signature: string, timestamp: string, body: Buffer): boolean {
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:`).update(body).digest("hex");
  return isSameSecret(signature, `v0=${digest}`);
}

/** Events come as JSON, commands as a form, and presses as JSON inside a form. */
function unwrap(headers: Headers, text: string): [kind: string, payload: unknown] {
  if (!headers.get("content-type")?.includes("urlencoded")) return ["events_api", jsonOrNothing(text)];
  const form = Object.fromEntries(new URLSearchParams(text));
  if (form.ssl_check) return ["ssl_check", form];
  return form.payload ? ["interactive", jsonOrNothing(form.payload)] : ["slash_commands", form];
}

export async function answerWebhook(
  secret: string | undefined,
  { headers, body }: { headers: Headers; body: Buffer },
  reader: Reader,
  ears: Ears,
): Promise<Response> {
  const timestamp = headers.get("x-slack-request-timestamp") ?? "";
  const signed = !!secret && isSigned(secret, headers.get("x-slack-signature") ?? "", timestamp, body);
  const refusal = refuseUnsigned(
    signed,
    timestamp,
    ears,
    "If the bot hears nothing, check its signing secret.",
  );
  if (refusal) return refusal;

  const [kind, payload] = unwrap(headers, body.toString());
  const challenge = verification.safeParse(payload).data?.challenge;
  if (challenge) return Response.json({ challenge });
  const reading = kind === "ssl_check" ? undefined : await readPayload(kind, payload, reader);
  return acknowledgeOnceHeard(reading, ears, new Response());
}
