import type { Environment } from "@/lib/runtime/config";

/** The SDK's own default. */
const BLOB_API = "https://vercel.com/api/blob";

/** The origins to which a browser sends uploads, besides the app's own. None where storage is a folder. */
export function uploadOrigins(env: Environment): string[] {
  if (!env.BLOB_READ_WRITE_TOKEN?.trim()) return [];
  return [new URL(env.NEXT_PUBLIC_VERCEL_BLOB_API_URL?.trim() || BLOB_API).origin];
}
