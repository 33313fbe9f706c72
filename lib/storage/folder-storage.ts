import { randomUUID } from "node:crypto";
import { mkdir, open, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { FileStorage } from "./storage";

export function createFolderStorage(dataDir: string): FileStorage {
  const pathOf = (key: string) => path.join(dataDir, "files", key);
  return {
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

    pathOf,

    remove: (key) => rm(pathOf(key), { force: true, recursive: true }),

    async workspace(userId) {
      const folder = path.join(dataDir, "workspaces", userId);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      return folder;
    },
  };
}
