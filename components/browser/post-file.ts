import type { ActionResult } from "@/engine/errors";
import { failureOf } from "./failure";

/** XMLHttpRequest, because `fetch` cannot report the progress of an upload. */
export function postFile<Reply>(
  path: string,
  file: File,
  onProgress: (fraction: number) => void,
  signal: AbortSignal,
): Promise<ActionResult<Reply>> {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
    request.onloadend = () => {
      const failed = () => resolve({ ok: false, error: failureOf(request.status, request.responseText) });
      if (request.status !== 200) return failed();
      try {
        resolve({ ok: true, data: JSON.parse(request.responseText) });
      } catch {
        failed();
      }
    };
    signal.addEventListener("abort", () => request.abort());
    const form = new FormData();
    form.append("file", file);
    request.open("POST", path);
    request.send(form);
  });
}
