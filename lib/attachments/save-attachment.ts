import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { type Attachment, insertAttachment } from "@/db/stores/attachments";
import { openRoom } from "@/lib/files/quota";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { FileStorage } from "@/lib/storage/storage";
import { addFile, removeFile } from "@/lib/workspace/add-file";
import { explainFileError } from "@/lib/workspace/file-errors";
import { type IncomingFile, type LimitedFile, takingRoom, withinUploadLimits } from "./upload-limits";
import { mediaTypeOf, SNIFFED_BYTES } from "./upload-media-type";

export const attachmentKey = (userId: string, id: string) => `attachments/${userId}/${id}`;

export type { IncomingFile };

/** Keeps all of the files or none: each as it came in storage, and as a copy in `uploads/` for the agent. */
export async function saveAttachments(
  user: UserRuntime,
  files: Iterable<IncomingFile> | AsyncIterable<IncomingFile>,
): Promise<Attachment[]> {
  const { storage, log } = user.runtime;
  const { redact } = await resolveSlots(user.runtime, user);
  const room = await openRoom(user);
  const undo: (() => Promise<void>)[] = [];
  try {
    const stored: Omit<Attachment, "path">[] = [];
    for await (const file of withinUploadLimits(files, room, redact)) {
      const id = randomUUID();
      const key = attachmentKey(user.userId, id);
      undo.push(() => storage.remove(key));
      stored.push({ id, ...(await store(storage, key, file)) });
    }

    const attachments: Attachment[] = [];
    // Before their rows, and also where no request is under way.
    await storage.saving(async () => {
      const workspace = await storage.workspace(user.userId);
      for (const file of stored) {
        const content = await storage.open(attachmentKey(user.userId, file.id));
        if (!content) throw new Error("A file that was just stored is missing.");
        // Counted again here, since a measure of the workspace does not see the original.
        const path = await addFile(workspace, "uploads", file.filename, takingRoom(content, room)).finally(
          () => content.destroy(),
        );
        undo.push(() => storage.saving(async () => removeFile(await storage.workspace(user.userId), path)));
        attachments.push({ ...file, path });
      }
    });
    await user.change((change) => {
      for (const attachment of attachments) insertAttachment(change, attachment);
    });
    return attachments;
  } catch (error) {
    await Promise.all(
      undo.map((step) => step().catch((cause) => log("A failed upload left a file behind", cause))),
    );
    throw error;
  }
}

async function store(storage: FileStorage, key: string, { filename, content }: LimitedFile) {
  const start: Uint8Array[] = [];
  let size = 0;
  async function* measured() {
    for await (const chunk of content) {
      if (size < SNIFFED_BYTES) start.push(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await storage.put(key, Readable.from(measured())).catch((error: unknown) => {
    throw explainFileError(error, filename, "person");
  });
  const mediaType = await mediaTypeOf(Buffer.concat(start, Math.min(size, SNIFFED_BYTES)), filename);
  return { filename, mediaType, size };
}
