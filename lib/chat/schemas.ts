import { z } from "zod";

const clientId = z.string().regex(/^[\w.:-]{1,128}$/, "must be 1 to 128 letters, digits, or any of _ - . :");

export const conversationId = clientId.refine((id) => !/^\.+$/.test(id), "must be more than dots");
export const messageId = clientId;
export const conversationTitle = z.string().trim().min(1, "must not be empty").max(200);
export const conversationParams = z.object({ id: conversationId });
/** A conversation's `updatedAt`. PostgreSQL has no year 0. */
export const conversationCursor = z.iso.datetime().refine((time) => time >= "1970", "must be 1970 or later");
