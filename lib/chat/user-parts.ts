import { type Attachment, findAttachment } from "@/db/stores/attachments";
import { AppError, notFound } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import type { Redactor } from "@/engine/text/redact";
import { type FilePart, textOf, type UserPart } from "@/engine/turn/entry";
import { attachmentUrl } from "@/engine/turn/to-chat-message";
import { type IncomingFile, saveAttachments } from "@/lib/attachments/save-attachment";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { IncomingMessage } from "./chat-request";

type SentFile = Extract<IncomingMessage["parts"][number], { type: "file" }>;

const DATA_URL = /^data:[^,]{0,500};base64,/;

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

export function toFilePart({ id, filename, mediaType, size, path }: Attachment): FilePart {
  return { type: "file", attachmentId: id, filename, mediaType, size, path };
}

function isSameFile({ url }: SentFile, stored: FilePart | undefined): boolean {
  const inline = DATA_URL.exec(url);
  return inline
    ? Buffer.byteLength(url.slice(inline[0].length), "base64") === stored?.size
    : stored !== undefined && url === attachmentUrl(stored.attachmentId);
}

/** Whether this is what was stored of the message. An inline file is known by its size. */
export function isSameMessage({ parts }: IncomingMessage, stored: UserPart[], redact: Redactor): boolean {
  const texts = parts.flatMap((part) => (part.type === "text" && part.text.trim() ? redact(part.text) : []));
  const files = parts.filter((part) => part.type === "file");
  const storedFiles = stored.filter((part) => part.type === "file");
  return (
    texts.join("\n\n") === textOf(stored) &&
    files.length === storedFiles.length &&
    files.every((file, at) => isSameFile(file, storedFiles[at]))
  );
}

/** An attachment that was uploaded before, or a file that came inline and is still to be saved. */
async function readFilePart(
  user: UserRuntime,
  { url, filename = "attachment" }: SentFile,
): Promise<Attachment | IncomingFile> {
  const inline = DATA_URL.exec(url);
  if (inline) return { filename, content: Buffer.from(url.slice(inline[0].length), "base64") };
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

/** The message as it is stored. Inline files are saved once every part has been checked. */
export async function toUserParts(user: UserRuntime, { parts }: IncomingMessage): Promise<UserPart[]> {
  const files = await Promise.all(
    parts.filter((part) => part.type === "file").map((part) => readFilePart(user, part)),
  );
  const inline = files.filter((file) => "content" in file);
  const saved = inline.length > 0 ? await saveAttachments(user, inline) : [];
  const attachments = files.flatMap((file) => ("content" in file ? saved.splice(0, 1) : file));
  return parts.flatMap((part): UserPart[] => {
    if (part.type === "text") return part.text.trim() ? [{ type: "text", text: part.text }] : [];
    return attachments.splice(0, 1).map(toFilePart);
  });
}
