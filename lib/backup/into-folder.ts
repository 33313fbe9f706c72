import { lutimes, mkdir, mkdtemp, readdir, rename, symlink } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AppError } from "@/engine/errors";
import type { Described } from "@/lib/storage/describe-found";
import { codeOf, ignoring } from "@/lib/workspace/file-errors";
import { removeTree } from "@/lib/workspace/whole-tree";
import { createFile } from "@/lib/workspace/write-atomically";
import type { FileTarget } from "./file-target";
import { TOP_FOLDERS } from "./places";

const STAGE = "restoring-";

async function holdsFiles(folder: string): Promise<boolean> {
  for (const entry of (await readdir(folder, { withFileTypes: true }).catch(ignoring("ENOENT"))) ?? [])
    if (!entry.isDirectory() || (await holdsFiles(join(folder, entry.name)))) return true;
  return false;
}

/** Unpacks beside the data folder's own folders, and moves into place at the end. */
export async function intoFolder(dataDir: string): Promise<FileTarget> {
  for (const top of TOP_FOLDERS) {
    if (await holdsFiles(join(dataDir, top)))
      throw new AppError("conflict", `${join(dataDir, top)} is not empty. Set A0P_DATA_DIR to a new folder.`);
  }
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  // What a restore that was killed has left.
  for (const name of await readdir(dataDir))
    if (name.startsWith(STAGE)) await removeTree(join(dataDir, name));
  const stage = await mkdtemp(join(dataDir, STAGE));
  const links: Described[] = [];
  const published: string[] = [];

  async function make(entry: Described, create: (hostPath: string) => Promise<unknown>): Promise<void> {
    const hostPath = join(stage, entry.path);
    await create(hostPath).catch((error: unknown) => {
      if (codeOf(error) !== "EEXIST") throw error;
      throw new AppError(
        "conflict",
        `This disk takes ${entry.path} for another name in the backup. Restore onto one that tells capitals apart.`,
      );
    });
    await lutimes(hostPath, new Date(), new Date(entry.modifiedMs));
  }

  return {
    async add(entry, content) {
      await mkdir(dirname(join(stage, entry.path)), { recursive: true, mode: 0o700 });
      if (entry.kind === "link") links.push(entry);
      else if (entry.kind === "folder") await make(entry, (at) => mkdir(at, { recursive: true }));
      else await make(entry, (at) => createFile(at, content, { mode: entry.mode }));
    },

    async publish() {
      // Last, when every folder is there, so that nothing is written through one.
      for (const link of links) await make(link, (at) => symlink(link.target ?? "", at));
      for (const top of await readdir(stage)) {
        await removeTree(join(dataDir, top));
        await rename(join(stage, top), join(dataDir, top));
        published.push(join(dataDir, top));
      }
      await removeTree(stage);
    },

    async abandon() {
      for (const folder of [stage, ...published]) await removeTree(folder);
    },
  };
}
