import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import type { Queries } from "@/db/scope";
import {
  findStoredFile,
  listStoredNames,
  putStoredFiles,
  removeFileStamp,
  removeStoredFiles,
} from "@/db/stores/stored-files";
import { HOUR_MS } from "@/engine/calendar";
import { explainFileError } from "@/lib/workspace/file-errors";
import { createFolderStorage } from "../folder-storage";
import { CHECKPOINTS, checkpointKey, placeOfKey, placeOfWorkspace } from "../layout";
import type { FileStorage } from "../storage";
import { keysOfUser } from "../user-keys";
import type { BlobSettings } from "./blob-settings";
import { openBlobStore } from "./blob-store";
import { newCacheFolder, removeLeftCaches } from "./cache-folder";
import { keepContent, readContent, sweepContents } from "./contents";
import { createMirrors } from "./mirrors";

const IDLE_MS = HOUR_MS;

/** A checkpoint is a blob of its own name: in the manifest, rolling the database back would take it along. */
const isApart = (key: string) => key.startsWith(`${CHECKPOINTS}/`);

/** Names in PostgreSQL, content in Vercel Blob, and a cache of the workspaces in use on this machine. */
export function createBlobStorage(settings: BlobSettings, dataDir: string, db: Queries): FileStorage {
  const cache = newCacheFolder(dataDir);
  const local = createFolderStorage(cache, db);
  const blobs = openBlobStore(settings);
  const mirrors = createMirrors(settings, { blobs, cache, db, local });
  let cleared: Promise<void> | undefined;

  async function open(key: string): Promise<Readable | undefined> {
    if (isApart(key)) return blobs.open(key, { fresh: true });
    const file = await findStoredFile(db, placeOfKey(key));
    return file && Readable.from(readContent(blobs, file), { objectMode: false });
  }

  async function refresh(userId: string): Promise<void> {
    cleared ??= removeLeftCaches(dataDir).catch(() => {});
    await cleared;
    await mirrors.refresh(userId);
  }

  return {
    ...{ blobs, local, open, refresh },
    pathOf: local.pathOf,
    saving: mirrors.saving,
    capacityBytes: settings.capacityBytes,

    async put(key, content) {
      if (isApart(key)) return blobs.put(key, content);
      const kept = await keepContent(blobs, db, content);
      await putStoredFiles(db, [
        { ...kept, path: placeOfKey(key), kind: "file", mode: 0o600, modifiedMs: Date.now(), target: null },
      ]);
    },

    async remove(key) {
      await (isApart(key) ? blobs.remove([key]) : removeStoredFiles(db, placeOfKey(key)));
    },

    names: (key) => listStoredNames(db, placeOfKey(key)),

    modifiedMs: async (key) => (await findStoredFile(db, placeOfKey(key)))?.modifiedMs,

    async withPath(key, use) {
      const [lent, content] = [`lent/${randomUUID()}`, await open(key)];
      if (content) {
        await local.put(lent, content).catch((error: unknown) => {
          throw explainFileError(error, "The server's copy of the file");
        });
      }
      return use(local.pathOf(lent)).finally(() => local.remove(lent));
    },

    async workspace(userId) {
      await refresh(userId);
      return `${cache}/${placeOfWorkspace(userId)}`;
    },

    async sweep() {
      await mirrors.evictResting(IDLE_MS);
      await removeLeftCaches(dataDir);
      await sweepContents(blobs, db);
    },

    async removeUser(userId) {
      const places = [...(await keysOfUser(db, userId)).map(placeOfKey), placeOfWorkspace(userId)];
      const dropped = [checkpointKey(userId)];
      for (const place of places) for (const blob of await removeStoredFiles(db, place)) dropped.push(blob);
      await removeFileStamp({ db, userId });
      await blobs.remove(dropped);
      await mirrors.evictResting(0, userId);
      await local.removeUser(userId);
    },
  };
}
