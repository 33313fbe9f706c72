import { constants, type FileHandle, lstat, open } from "node:fs/promises";
import { fileError } from "./file-errors";

const { O_RDONLY, O_DIRECTORY, O_NOFOLLOW, O_NONBLOCK } = constants;

/**
 * An open folder. A command may swap any name for a link between a check and a use, so names are looked
 * up from the open folder itself, one at a time, and the system is never allowed to follow a link.
 */
export interface Folder {
  /** A host path to the entry `name` of this very folder, wherever the folder has been moved since. */
  at(name: string): string;
  close(): Promise<void>;
}

export async function openFolder(hostPath: string, { follow = false } = {}): Promise<Folder> {
  const handle = await open(hostPath, O_RDONLY | O_DIRECTORY | (follow ? 0 : O_NOFOLLOW));
  // Node has no openat; /proc gives the same. Other systems run just-bash, which cannot make links.
  const base = process.platform === "linux" ? `/proc/self/fd/${handle.fd}` : hostPath;
  return { at: (name) => `${base}/${name}`, close: () => handle.close() };
}

/** Opens a regular file for reading. A pipe would block for ever, and a device might never end. */
export async function openFile(folder: Folder, name: string): Promise<FileHandle> {
  requireRegular(await lstat(folder.at(name)));
  const file = await open(folder.at(name), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    requireRegular(await file.stat());
    return file;
  } catch (error) {
    await file.close();
    throw error;
  }
}

export function requireRegular(stats: { isFile(): boolean; isDirectory(): boolean }): void {
  if (!stats.isFile()) throw fileError(stats.isDirectory() ? "EISDIR" : "SPECIAL");
}
