import { randomUUID } from "node:crypto";
import { type Attachment, insertAttachment } from "@/db/stores/attachments";
import type { UserRuntime } from "@/lib/runtime/caller";

export const attachmentKey = (userId: string, id: string) => `attachments/${userId}/${id}`;

export async function saveAttachment(
  user: UserRuntime,
  file: { filename: string; mediaType: string; content: Uint8Array },
): Promise<Attachment> {
  const { filename, mediaType, content } = file;
  const attachment = {
    id: randomUUID(),
    filename,
    mediaType,
    size: content.length,
    path: `uploads/${filename}`,
  };
  await user.runtime.storage.put(attachmentKey(user.userId, attachment.id), content);
  await user.change((change) => insertAttachment(change, attachment));
  return attachment;
}
