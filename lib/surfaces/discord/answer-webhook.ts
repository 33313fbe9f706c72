import { createPublicKey, verify } from "node:crypto";
import { InteractionResponseType, InteractionType } from "discord-api-types/v10";
import { z } from "zod";
import { jsonOrNothing } from "@/engine/text/json-or-nothing";
import type { Bot } from "../bot";
import { acknowledgeOnceHeard, refuseUnsigned } from "../wire/signed-call";
import type { Directory } from "./directory";
import { readInteraction } from "./read-interaction";

const KEY_RETRY_MS = 5000;

const ping = z.object({ type: z.literal(InteractionType.Ping) });

export function discordWebhook({ application }: Directory): Bot["answerWebhook"] {
  const fetchKey = async () => {
    const x = Buffer.from((await application()).verify_key, "hex").toString("base64url");
    return createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x } });
  };
  let asked: ReturnType<typeof fetchKey> | undefined;
  let expires = 0;

  /** Anybody can call the webhook, so a failure is kept a while: Discord blocks an address that fails too often. */
  function publicKey() {
    if (!asked || Date.now() > expires) {
      expires = Number.POSITIVE_INFINITY;
      asked = fetchKey();
    }
    return asked.catch(() => {
      expires = Math.min(expires, Date.now() + KEY_RETRY_MS);
    });
  }

  return async (_self, { headers, body }, ears) => {
    const key = await publicKey();
    if (!key) return new Response("The signature cannot be checked now.", { status: 503 });
    const timestamp = headers.get("x-signature-timestamp") ?? "";
    const signature = Buffer.from(headers.get("x-signature-ed25519") ?? "", "hex");
    const signed = verify(null, Buffer.concat([Buffer.from(timestamp), body]), key, signature);
    const refusal = refuseUnsigned(signed, timestamp, ears, "Discord sends some itself, as a test.");
    if (refusal) return refusal;

    const payload = jsonOrNothing(body.toString());
    if (ping.safeParse(payload).success) return Response.json({ type: InteractionResponseType.Pong });
    const { reading, reply } = readInteraction(payload);
    return acknowledgeOnceHeard(
      reading,
      ears,
      reply ? Response.json(reply.body) : new Response(null, { status: 202 }),
    );
  };
}
