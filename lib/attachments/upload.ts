import type { UserRuntime } from "@/lib/runtime/caller";
import { filesOfUpload } from "./direct-uploads";
import { saveAttachments } from "./save-attachment";

export async function uploadAttachments(user: UserRuntime, request: Request) {
  const saved = await saveAttachments(user, filesOfUpload(user, request));
  return {
    attachments: saved.map((attachment) => ({ ...attachment, url: `/api/attachments/${attachment.id}` })),
  };
}
