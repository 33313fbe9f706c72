import { type Attachment, findAttachment } from "@/db/stores/attachments";
import { AppError, notFound } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import type { FilePart, UserPart } from "@/engine/turn/entry";
import { attachmentUrl } from "@/engine/turn/to-chat-message";
import { saveAttachment } from "@/lib/attachments/save-attachment";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { IncomingMessage } from "./chat-request";

type IncomingFile = Extract<IncomingMessage["parts"][number], { type: "file" }>;

const DATA_URL = /^data:([^;,]*)(?:;[^;,]*)*?;base64,/;

export function checkMessageSize({ parts }: IncomingMessage): void {
  const text = parts.map((part) => (part.type === "text" ? part.text : "")).join("");
  const files = parts.filter(({ type }) => type === "file").length;
  // Characters as people count them; the first test only saves the work of counting.
  if (text.length > LIMITS.messageChars && [...text].length > LIMITS.messageChars) {
    const limit = LIMITS.messageChars.toLocaleString("en");
    throw new AppError(
      "too_large",
      `A message may hold ${limit} characters. Attach a longer text as a file.`,
    );
  }
  if (files > LIMITS.uploadFiles)
    throw new AppError("too_large", `A message may carry ${LIMITS.uploadFiles} files.`);
  if (files === 0 && !text.trim())
    throw new AppError("invalid", "The message is empty. Write something, or attach a file.");
}

async function attachmentOf(
  user: UserRuntime,
  { url, filename = "attachment", mediaType }: IncomingFile,
): Promise<Attachment> {
  const inline = DATA_URL.exec(url);
  if (inline) {
    const content = Buffer.from(url.slice(inline[0].length), "base64");
    return saveAttachment(user, {
      filename,
      mediaType: mediaType || inline[1] || "application/octet-stream",
      content,
    });
  }
  const prefix = attachmentUrl("");
  if (!url.startsWith(prefix)) {
    throw new AppError(
      "invalid",
      "A file's url must be a base64 data: URL, or one that POST /api/attachments returned.",
    );
  }
  const attachment = await findAttachment(user, url.slice(prefix.length));
  if (!attachment) throw notFound("attachment");
  return attachment;
}

/** The message as it is stored. A file that came inline becomes an attachment first. */
export async function toUserParts(user: UserRuntime, message: IncomingMessage): Promise<UserPart[]> {
  const parts: UserPart[] = [];
  for (const part of message.parts) {
    if (part.type === "file") {
      const { id, filename, mediaType, size, path } = await attachmentOf(user, part);
      parts.push({ type: "file", attachmentId: id, filename, mediaType, size, path } satisfies FilePart);
    } else if (part.text.trim()) parts.push({ type: "text", text: part.text });
  }
  return parts;
}
