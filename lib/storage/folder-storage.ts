import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Queries } from "@/db/scope";
import { ignoring } from "@/lib/workspace/file-errors";
import { statsAt } from "@/lib/workspace/folder";
import { removeTree } from "@/lib/workspace/whole-tree";
import { placeOfKey, placeOfWorkspace } from "./layout";
import type { FileStorage } from "./storage";
import { keysOfUser } from "./user-keys";

export function createFolderStorage(dataDir: string, db: Queries): FileStorage {
  const pathOf = (key: string) => path.join(dataDir, placeOfKey(key));
  const workspaceAt = (userId: string) => path.join(dataDir, placeOfWorkspace(userId));
  const storage: FileStorage = {
    async put(key, content) {
      const target = pathOf(key);
      const partial = `${target}.${randomUUID()}.partial`;
      await mkdir(path.dirname(target), { recursive: true, mode: 0o700 });
      try {
        const file = await open(partial, "wx", 0o600);
        try {
          await writeFile(file, content);
          await file.sync();
        } finally {
          await file.close();
        }
        await rename(partial, target);
      } catch (error) {
        await rm(partial, { force: true });
        throw error;
      }
    },

    async open(key) {
      try {
        return (await open(pathOf(key))).createReadStream();
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
        throw error;
      }
    },

    names: async (key) => (await readdir(pathOf(key)).catch(ignoring("ENOENT"))) ?? [],

    modifiedMs: async (key) => (await statsAt(pathOf(key)))?.mtimeMs,

    // The folder is the authority, so there is nothing to fetch, write back or sweep.
    get local() {
      return storage;
    },
    pathOf,
    capacityBytes: Infinity,
    withPath: (key, use) => use(pathOf(key)),
    refresh: async () => {},
    saving: async (work) => work(),
    sweep: async () => {},

    remove: (key) => rm(pathOf(key), { force: true, recursive: true }),

    async workspace(userId) {
      const folder = workspaceAt(userId);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      return folder;
    },

    async removeUser(userId) {
      for (const key of await keysOfUser(db, userId)) await removeTree(pathOf(key));
      await removeTree(workspaceAt(userId));
    },
  };
  return storage;
}
