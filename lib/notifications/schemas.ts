import { ECDH } from "node:crypto";
import { z } from "zod";
import { NOTIFICATION_KINDS } from "@/engine/notifications/notification";
import { idParams, instant, pageLimit, webAddress } from "@/lib/http/common-schemas";

export const inboxQuery = z.object({
  before: idParams.shape.id.optional().describe("The last notification of the page before"),
  limit: pageLimit,
});

export const unreadReply = z.object({ unread: z.number() });

export const inboxReply = unreadReply.extend({
  notifications: z.array(
    z.object({
      id: z.string(),
      kind: z.enum(NOTIFICATION_KINDS),
      title: z.string(),
      body: z.string(),
      href: z.string().nullable(),
      read: z.boolean(),
      createdAt: instant,
    }),
  ),
});

function isPublicKey(key: string): boolean {
  const bytes = Buffer.from(key, "base64url");
  try {
    return bytes.length === 65 && !!ECDH.convertKey(bytes, "prime256v1");
  } catch {
    return false;
  }
}

/** Some browsers pad their keys, or write them in plain Base64. */
const key = z
  .string()
  .max(200)
  .overwrite((text) => Buffer.from(text, "base64").toString("base64url"));

export const newDevice = z.object({
  name: z.string().trim().min(1).max(80).default("A browser"),
  endpoint: webAddress,
  keys: z.object({
    p256dh: key.refine(isPublicKey, "must be a P-256 public key, as the browser gives it"),
    auth: key.refine(
      (secret) => Buffer.from(secret, "base64url").length === 16,
      "must be 16 bytes in Base64",
    ),
  }),
});

export const deviceReply = z.object({
  id: z.string(),
  name: z.string(),
  digest: z.string().describe("SHA-256 of its endpoint"),
  pushedAt: instant.nullable(),
  problem: z.string().nullable().describe("Why the last push did not arrive"),
});
