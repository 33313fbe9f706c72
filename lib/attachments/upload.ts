import type { UserRuntime } from "@/lib/runtime/caller";
import { saveAttachments } from "./save-attachment";
import { filesOfForm } from "./upload-form";

export async function uploadAttachments(user: UserRuntime, request: Request) {
  const saved = await saveAttachments(user, filesOfForm(request));
  return {
    attachments: saved.map((attachment) => ({ ...attachment, url: `/api/attachments/${attachment.id}` })),
  };
}
