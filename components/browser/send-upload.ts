import type { ActionResult, ErrorBody } from "@/engine/errors";
import type { UploadPermit, UploadToPermit } from "@/engine/files/direct-upload";
import { failureOf, UNREACHABLE } from "./failure";
import { postFile } from "./post-file";

/** Above this it goes in parts, each of which is tried again alone. */
const ONE_PART_BYTES = 16 * 1024 * 1024;
const NOT_STORED: ErrorBody = {
  code: "unavailable",
  message: "The file did not reach storage. Check your connection and try again.",
};

async function postJson<Reply>(
  path: string,
  json: unknown,
  signal: AbortSignal,
): Promise<ActionResult<Reply>> {
  try {
    const headers = { "content-type": "application/json" };
    const reply = await fetch(path, { method: "POST", headers, body: JSON.stringify(json), signal });
    if (reply.ok) return { ok: true, data: await reply.json() };
    return { ok: false, error: failureOf(reply.status, await reply.text()) };
  } catch {
    return { ok: false, error: UNREACHABLE };
  }
}

/** As `postFile`. Where storage is Blob, the file goes straight there, and `path` is only told of it. */
export async function sendUpload<Reply>(
  path: string,
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
  purpose: UploadToPermit["purpose"] = "file",
): Promise<ActionResult<Reply>> {
  if (!document.body.dataset.directUploads || file.size === 0)
    return postFile(path, file, onProgress, signal);
  const permit = await postJson<UploadPermit>("/api/uploads", { size: file.size, purpose }, signal);
  if (!permit.ok) return permit;
  const { id, pathname, token } = permit.data;
  try {
    const { put } = await import("@vercel/blob/client");
    await put(pathname, file, {
      token,
      access: "private",
      contentType: "application/octet-stream",
      multipart: file.size > ONE_PART_BYTES,
      abortSignal: signal,
      onUploadProgress: ({ percentage }) => onProgress(percentage / 100),
    });
  } catch {
    return { ok: false, error: NOT_STORED };
  }
  return postJson(path, { uploads: [{ id, filename: file.name }] }, signal);
}
