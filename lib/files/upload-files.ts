import { createHash } from "node:crypto";
import { unlink } from "node:fs/promises";
import { joinPath } from "@/engine/files/path-words";
import type { Uploaded } from "@/engine/files/schemas";
import { filesOfUpload } from "@/lib/attachments/direct-uploads";
import { type LimitedFile, withinUploadLimits } from "@/lib/attachments/upload-limits";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { explainFileError } from "@/lib/workspace/file-errors";
import type { Folder } from "@/lib/workspace/folder";
import { moveToFreeName } from "@/lib/workspace/move-entry";
import { createFile } from "@/lib/workspace/write-atomically";
import { auditFiles } from "./file-event";
import { atFolder, onStage } from "./paths";
import { openRoom } from "./quota";

type Received = Omit<Uploaded["files"][number], "path">;

async function receive(hostPath: string, { filename, content }: LimitedFile): Promise<Received> {
  const hash = createHash("sha256");
  let size = 0;
  async function* hashed() {
    for await (const chunk of content) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await createFile(hostPath, hashed()).catch((error: unknown) => {
    throw explainFileError(error, filename, "person");
  });
  return { name: filename, size, sha256: hash.digest("hex") };
}

async function publish(stage: Folder, received: Received[], folder: Folder, folderPath: string) {
  const files: Uploaded["files"] = [];
  try {
    for (const [index, file] of received.entries()) {
      const name = await moveToFreeName(stage.at(`${index}`), folder, file.name);
      files.push({ ...file, name, path: joinPath(folderPath, name) });
    }
    return files;
  } catch (error) {
    await Promise.allSettled(files.map(({ name }) => unlink(folder.at(name))));
    throw error;
  }
}

/** Streams a request's files to disk. All of them appear or none does, and none replaces a file. */
export async function uploadFiles(
  user: UserRuntime,
  request: Request,
  folderPath = "uploads",
): Promise<Uploaded> {
  const [{ redact }, takeRoom] = await Promise.all([resolveSlots(user.runtime, user), openRoom(user)]);
  const takeIn = async (stage: Folder) => {
    const received: Received[] = [];
    for await (const file of withinUploadLimits(
      filesOfUpload(user, request, { alsoField: "files" }),
      takeRoom,
      redact,
    )) {
      received.push(await receive(stage.at(`${received.length}`), file));
    }
    return atFolder(user, folderPath, (folder, path) => publish(stage, received, folder, path), {
      makeFolders: true,
    });
  };
  const files = await user.runtime.storage.saving(() => onStage(user, folderPath, takeIn));
  await auditFiles(
    user,
    "file.uploaded",
    files.map(({ path }) => path),
  );
  return { files };
}
