import { AppError } from "@/engine/errors";
import type { Environment } from "@/lib/runtime/config";

export interface BlobSettings {
  token: string;
  /** The SDK has been pointed at another server than Vercel's. */
  isEmulated: boolean;
  cacheBytes: number;
  capacityBytes: number;
}

/** Undefined where storage is a folder. */
export function readBlobSettings(env: Environment): BlobSettings | undefined {
  const token = env.BLOB_READ_WRITE_TOKEN?.trim();
  if (!token) return undefined;
  if (!/^vercel_blob_rw_[^_\s]+_\S+$/.test(token))
    throw new AppError("invalid", "BLOB_READ_WRITE_TOKEN: must look like vercel_blob_rw_STORE_SECRET");
  // Vercel gives a function 500 MB.
  const megabytes = env.A0P_CACHE_MB?.trim() || "450";
  if (!/^[1-9]\d*$/.test(megabytes))
    throw new AppError("invalid", "A0P_CACHE_MB: must be a whole number of megabytes");
  const cacheBytes = Number(megabytes) * 1024 * 1024;
  return {
    token,
    isEmulated: Boolean(env.VERCEL_BLOB_API_URL || env.NEXT_PUBLIC_VERCEL_BLOB_API_URL),
    cacheBytes,
    // The other half is for Undo's copies, drafts and imports.
    capacityBytes: cacheBytes / 2,
  };
}
