import type { Readable } from "node:stream";
import { joinPath, nameOf, parentOf } from "@/engine/files/path-words";
import { type FileToZip, writeZip } from "@/lib/archive/write-zip";
import { takingRoom } from "@/lib/attachments/upload-limits";
import { safeFilename } from "@/lib/attachments/upload-name";
import type { UserRuntime } from "@/lib/runtime/caller";
import { moveToFreeName } from "@/lib/workspace/move-entry";
import { bytesOfFound, targetOfFound, walkTree } from "@/lib/workspace/walk-tree";
import { createFile } from "@/lib/workspace/write-atomically";
import { auditFiles } from "./file-event";
import { atFolder, type Found, findPath, onStage, workspaceOf } from "./paths";
import { openRoom } from "./quota";

/** Links are packed as links, and never followed. Pipes and sockets have no content, and are left out. */
export async function* entriesToZip(workspace: string, top: Found): AsyncGenerator<FileToZip> {
  const above = parentOf(top.path);
  async function* found() {
    if (top.path) yield top;
    if (top.stats.isDirectory()) yield* walkTree(workspace, top.path);
  }
  for await (const { path, stats } of found()) {
    // To a zip, a backslash is a slash and "c:" a drive.
    const inside = path.slice(above ? above.length + 1 : 0).replace(/\\|(?<=^[a-z]):/gi, "_");
    const entry = { path: inside, mode: stats.mode, mtime: stats.mtime };
    if (stats.isFile()) yield { ...entry, content: bytesOfFound(workspace, path) };
    else if (stats.isDirectory()) yield { ...entry, content: "" };
    else if (stats.isSymbolicLink()) yield { ...entry, content: await targetOfFound(workspace, path) };
  }
}

export async function zipOfPath(
  user: UserRuntime,
  top: Found,
): Promise<{ filename: string; content: Readable }> {
  const filename = safeFilename(`${nameOf(top.path) || "workspace"}.zip`);
  return { filename, content: writeZip(entriesToZip(await workspaceOf(user), top)) };
}

/** Packs a file or a folder into a new zip beside it. */
export async function zipFile(user: UserRuntime, path: string): Promise<{ path: string }> {
  const [top, takeRoom] = await Promise.all([findPath(user, path), openRoom(user)]);
  const made = await onStage(user, `${top.path || "workspace"}.zip`, async (stage) => {
    const { filename, content } = await zipOfPath(user, top);
    await createFile(stage.at("zip"), takingRoom(content, takeRoom)).finally(() => content.destroy());
    return atFolder(user, parentOf(top.path), async (folder, above) =>
      joinPath(above, await moveToFreeName(stage.at("zip"), folder, filename)),
    );
  });
  await auditFiles(user, "file.zipped", [made]);
  return { path: made };
}
