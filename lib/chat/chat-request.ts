import { randomUUID } from "node:crypto";
import { z } from "zod";
import { cleanText, isCleanText } from "@/engine/text/clean-text";
import { conversationId, messageId } from "./schemas";

const textPart = z
  .object({ type: z.literal("text"), text: z.string() })
  .transform(({ type, text }) => ({ type, text: cleanText(text), mended: !isCleanText(text) }));

const filePart = z.object({
  type: z.literal("file"),
  url: z.string(),
  filename: z.string().optional(),
});

const userMessage = z.object({
  id: messageId.default(() => randomUUID()),
  role: z.literal("user", { error: 'must be "user"' }).default("user"),
  parts: z
    .array(z.discriminatedUnion("type", [textPart, filePart], { error: 'must be "text" or "file"' }))
    .max(1000),
});

export type IncomingMessage = z.infer<typeof userMessage>;

/** `useChat` sends the whole conversation by default. The server has the rest, so only the last message counts. */
function lastOfMessages(body: unknown): unknown {
  if (typeof body !== "object" || body === null || "message" in body) return body;
  return "messages" in body && Array.isArray(body.messages)
    ? { ...body, message: body.messages.at(-1) }
    : body;
}

export const chatRequest = z.preprocess(
  lastOfMessages,
  z.object({ id: conversationId, message: userMessage, slot: z.string().max(64).nullish() }),
);

export type ChatRequest = z.infer<typeof chatRequest>;
