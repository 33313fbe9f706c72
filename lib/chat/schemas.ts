import { z } from "zod";

const clientId = z.string().regex(/^[\w.:-]{1,128}$/, "must be 1 to 128 letters, digits, or any of _ - . :");

export const conversationId = clientId.refine((id) => !/^\.+$/.test(id), "must be more than dots");
export const messageId = clientId;
export const conversationTitle = z.string().trim().min(1, "must not be empty").max(200);
export const conversationParams = z.object({ id: conversationId });
export const projectId = clientId;

/** PostgreSQL has no year 0. */
const time = z.iso
  .datetime()
  .max(40)
  .refine((text) => text >= "1970");

/** A conversation's `cursor`, which is a time and an id; or its `updatedAt` alone. */
export const conversationCursor = z.string().refine((cursor) => {
  const [at, id, ...rest] = cursor.split("~");
  return time.safeParse(at).success && clientId.optional().safeParse(id).success && rest.length === 0;
}, "must be a conversation's cursor or updatedAt, from 1970 or later");

const ruleText = z.string().trim().min(1, "must not be empty");

export const pinSource = z.union([z.strictObject({ text: ruleText }), z.strictObject({ messageId })], {
  error: "must hold either a text or a messageId",
});
