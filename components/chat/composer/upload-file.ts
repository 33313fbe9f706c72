import type { FileUIPart } from "ai";
import { sendUpload } from "@/components/browser/send-upload";
import type { ActionResult } from "@/engine/errors";

interface Reply {
  attachments: Omit<FileUIPart, "type">[];
}

export async function uploadFile(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<ActionResult<FileUIPart[]>> {
  const result = await sendUpload<Reply>("/api/attachments", file, onProgress, signal);
  if (!result.ok) return result;
  const { attachments } = result.data;
  const data = attachments.map(({ url, filename, mediaType }) => ({
    type: "file" as const,
    url,
    filename,
    mediaType,
  }));
  return { ok: true, data };
}
