import { buffer } from "node:stream/consumers";
import type { Queries } from "@/db/scope";
import { putStoredFiles, type StoredFile } from "@/db/stores/stored-files";
import { AppError } from "@/engine/errors";
import { formatBytes } from "@/engine/text/format-bytes";
import type { BlobSettings } from "@/lib/storage/blob/blob-settings";
import { openBlobStore } from "@/lib/storage/blob/blob-store";
import { newBlobName, putContent } from "@/lib/storage/blob/contents";
import { type Described, MAX_PATH_BYTES } from "@/lib/storage/describe-found";
import { KEYED, ownerOfTree } from "@/lib/storage/layout";
import type { Content } from "@/lib/storage/storage";
import { inBatches } from "@/lib/workspace/in-batches";
import { FILES_AT_ONCE, SMALL_BYTES, type Warn } from "./dump-files";
import type { FileTarget } from "./file-target";
import { isCheckpoint, MCP_HOMES } from "./places";

/** Content goes to Blob under new names, which only the manifest in `db`'s open transaction knows. */
export function intoBlob(settings: BlobSettings, db: Queries, warn: Warn): FileTarget {
  const blobs = openBlobStore(settings);
  const written: string[] = [];
  const checkpoints = new Map<string, Buffer>();
  const bytesByUser = new Map<string, number>();
  let waiting: [Described, Content][] = [];
  let hasMcpHomes = false;

  async function store(entry: Described, content: Content): Promise<StoredFile> {
    if (entry.kind !== "file") return { ...entry, sha256: null, blob: null };
    const blob = newBlobName();
    written.push(blob);
    return { ...entry, ...(await putContent(blobs, blob, content)) };
  }

  async function storeWaiting(): Promise<void> {
    await putStoredFiles(db, await inBatches(waiting, (file) => store(...file)));
    waiting = [];
  }

  return {
    async add(entry, content) {
      const { path, size } = entry;
      const owner = ownerOfTree(path);
      if (isCheckpoint(path))
        return void checkpoints.set(path.slice(KEYED.length + 1), await buffer(content));
      if (path.startsWith(`${MCP_HOMES}/`)) {
        hasMcpHomes = true;
        for await (const _passed of content);
        return;
      }
      // Among keys, a folder is only the start of a name.
      if (!owner && entry.kind !== "file") return;
      if (Buffer.byteLength(path) > MAX_PATH_BYTES)
        throw new AppError(
          "invalid",
          `${path} is too long a path for Blob storage. Shorten it, and back up again.`,
        );
      if (owner) bytesByUser.set(owner, (bytesByUser.get(owner) ?? 0) + size);
      waiting.push([entry, size > SMALL_BYTES ? content : await buffer(content)]);
      if (size > SMALL_BYTES || waiting.length === FILES_AT_ONCE) await storeWaiting();
    },

    async publish() {
      await storeWaiting();
      await inBatches([...checkpoints], ([key, content]) => {
        written.push(key);
        return blobs.put(key, content);
      });
      if (hasMcpHomes)
        warn("The home folders of local MCP servers are left out: Blob storage does not keep them.");
      for (const [userId, bytes] of bytesByUser) {
        if (bytes <= settings.capacityBytes) continue;
        const effect = bytes > settings.cacheBytes ? "cannot be opened" : "take nothing more";
        warn(
          `The workspace and bin of user ${userId} hold ${formatBytes(bytes)}, and ${effect} unless A0P_CACHE_MB is raised.`,
        );
      }
    },

    abandon: () => blobs.remove(written),
  };
}
