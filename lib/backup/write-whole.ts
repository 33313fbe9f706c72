import { randomUUID } from "node:crypto";
import { open, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { AppError } from "@/engine/errors";
import { codeOf } from "@/lib/workspace/file-errors";
import { moveWithoutReplacing } from "@/lib/workspace/move-entry";

const REASONS: Record<string, string> = {
  ENOSPC: "the disk is full",
  EDQUOT: "the disk is full",
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EROFS: "its disk is read-only",
};

/** A file's name for a moment. Such names sort by time. */
export const timeInName = (now: number) => `${new Date(now).toISOString().slice(0, 19).replaceAll(":", "")}Z`;

/** The file gets its name only when it is whole and on the disk. */
export async function writeWhole(file: string, content: AsyncIterable<Uint8Array>): Promise<void> {
  const partial = `${file}.${randomUUID().slice(0, 8)}.partial`;
  try {
    const handle = await open(partial, "wx", 0o600);
    await writeFile(handle, content)
      .then(() => handle.sync())
      .finally(() => handle.close());
    await moveWithoutReplacing(partial, file);
    // So that the name is on the disk before older backups go. Not every file system can sync a folder.
    await open(dirname(file))
      .then((folder) => folder.sync().finally(() => folder.close()))
      .catch(() => {});
  } catch (error) {
    const reason = REASONS[codeOf(error) ?? ""];
    throw reason ? new AppError("unavailable", `${file} could not be written: ${reason}.`) : error;
  } finally {
    await rm(partial, { force: true }).catch(() => {});
  }
}
