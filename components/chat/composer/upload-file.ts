import type { FileUIPart } from "ai";
import { failureOf } from "@/components/browser/failure";
import type { ActionResult } from "@/engine/errors";

interface Reply {
  attachments: Omit<FileUIPart, "type">[];
}

/** XMLHttpRequest, because `fetch` cannot report the progress of an upload. */
export function uploadFile(
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<ActionResult<FileUIPart[]>> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onloadend = () => {
      try {
        const { attachments } = JSON.parse(request.responseText) as Reply;
        const data = attachments.map(({ url, filename, mediaType }) => ({
          type: "file" as const,
          url,
          filename,
          mediaType,
        }));
        resolve({ ok: true, data });
      } catch {
        resolve({ ok: false, error: failureOf(request.status, request.responseText) });
      }
    };
    signal.addEventListener("abort", () => request.abort());
    const form = new FormData();
    form.append("file", file);
    request.open("POST", "/api/attachments");
    request.send(form);
  });
}
