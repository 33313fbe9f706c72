import { listAllAttachments } from "@/db/stores/attachments";
import type { FileToZip } from "@/lib/archive/write-zip";
import type { UserRuntime } from "@/lib/runtime/caller";
import { attachmentKey } from "./save-attachment";
import { safeFilename } from "./upload-name";

/** Every attachment as it was sent, in a folder that is named by its id. */
export async function* attachedFiles(user: UserRuntime): AsyncGenerator<FileToZip> {
  for (const { id, filename } of await listAllAttachments(user)) {
    const content = await user.runtime.storage.open(attachmentKey(user.userId, id));
    if (content) yield { path: `${id}/${safeFilename(filename)}`, content };
  }
}
