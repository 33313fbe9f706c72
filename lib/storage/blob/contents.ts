import { createHash, randomUUID } from "node:crypto";
import type { Queries } from "@/db/scope";
import { forgetExpiredBlobs, listExpiredBlobs, noteLooseBlob } from "@/db/stores/loose-blobs";
import type { StoredFile } from "@/db/stores/stored-files";
import { AppError } from "@/engine/errors";
import type { Content } from "../storage";
import type { BlobStore } from "./blob-store";

const SWEPT_AT_ONCE = 500;

export const newBlobName = () => `contents/${randomUUID()}`;

export async function putContent(blobs: BlobStore, blob: string, content: Content) {
  const hash = createHash("sha256");
  let size = 0;
  async function* measured() {
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await blobs.put(blob, measured());
  return { blob, size, sha256: hash.digest("hex") };
}

/** If no file takes the blob, the sweep deletes it. */
export async function keepContent(blobs: BlobStore, db: Queries, content: Content) {
  const blob = newBlobName();
  await noteLooseBlob(db, blob);
  return putContent(blobs, blob, content);
}

/** Fails at its end unless it is what was stored. */
export async function* readContent(blobs: BlobStore, file: StoredFile): AsyncGenerator<Uint8Array> {
  if (!file.blob) return;
  const hash = createHash("sha256");
  for await (const chunk of (await blobs.open(file.blob)) ?? []) {
    hash.update(chunk);
    yield chunk;
  }
  if (hash.digest("hex") === file.sha256) return;
  throw new AppError(
    "unavailable",
    `The content of ${file.path} is missing from the Blob store, or damaged. The owner should check that BLOB_READ_WRITE_TOKEN is that of the store in use before.`,
  );
}

export async function sweepContents(blobs: BlobStore, db: Queries): Promise<void> {
  for (;;) {
    const expired = await listExpiredBlobs(db, SWEPT_AT_ONCE);
    if (expired.length === 0) return;
    await blobs.remove(expired.flatMap(({ blob, isUsed }) => (isUsed ? [] : [blob])));
    await forgetExpiredBlobs(
      db,
      expired.map(({ blob }) => blob),
    );
  }
}
