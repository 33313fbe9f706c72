import { randomUUID } from "node:crypto";
import { claimUpload, noteUpload, sumOpenUploads } from "@/db/stores/loose-blobs";
import { HOUR_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import { sentUploads, type UploadPermit, type UploadToPermit } from "@/engine/files/direct-upload";
import { LIMITS } from "@/engine/limits";
import { formatBytes } from "@/engine/text/format-bytes";
import { requireRoom } from "@/lib/files/quota";
import { checkInput } from "@/lib/http/check-input";
import { readJson } from "@/lib/http/read-json";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { BlobStore } from "@/lib/storage/blob/blob-store";
import { filesOfForm } from "./upload-form";
import type { IncomingFile } from "./upload-limits";

/** Time for the largest import on a slow line. */
const PERMIT_MS = HOUR_MS;
/** As much as one multipart request may hold. */
const MAX_OPEN_BYTES = LIMITS.uploadFiles * LIMITS.uploadFileBytes;

const blobOf = (id: string) => `uploads/${id}`;

/** Lets the user's browser write one file of this size to Blob. What is in it is checked when it is taken in. */
export async function permitUpload(
  user: UserRuntime,
  { size, purpose }: UploadToPermit,
): Promise<UploadPermit> {
  const { blobs, capacityBytes } = user.runtime.storage;
  if (!blobs)
    throw new AppError("conflict", "This server keeps files itself. Send them as multipart/form-data.");
  const [what, most] =
    purpose === "import"
      ? ["An import", Math.min(LIMITS.importBytes, capacityBytes)]
      : ["A file", LIMITS.uploadFileBytes];
  if (size > most) throw new AppError("too_large", `${what} may be at most ${formatBytes(most)}.`);
  if (purpose === "file") await requireRoom(user, size);
  const id = randomUUID();
  await user.change(async (change) => {
    if ((await sumOpenUploads(change)) + size > MAX_OPEN_BYTES)
      throw new AppError("rate_limited", "Too many of your uploads are unfinished. Try again later.", 3600);
    noteUpload(change, blobOf(id), size);
  });
  return { id, ...(await blobs.permitUpload(blobOf(id), size, Date.now() + PERMIT_MS)) };
}

async function* filesInBlob(
  user: UserRuntime,
  blobs: BlobStore,
  request: Request,
): AsyncGenerator<IncomingFile> {
  for (const { id, filename } of checkInput(sentUploads, await readJson(request)).uploads) {
    const content = (await claimUpload(user, blobOf(id))) && (await blobs.open(blobOf(id), { fresh: true }));
    if (!content)
      throw new AppError("not_found", "That upload has not arrived, or has been used. Send it again.");
    try {
      yield { filename, content };
    } finally {
      content.destroy();
      // Otherwise the sweep deletes it.
      await blobs.remove([blobOf(id)]).catch(() => {});
    }
  }
}

/** The files of a multipart request, or those that a JSON request names, which went straight to Blob. */
export function filesOfUpload(
  user: UserRuntime,
  request: Request,
  options?: Parameters<typeof filesOfForm>[1],
) {
  const { blobs } = user.runtime.storage;
  const isJson = request.headers.get("content-type")?.startsWith("application/json");
  return blobs && isJson ? filesInBlob(user, blobs, request) : filesOfForm(request, options);
}
