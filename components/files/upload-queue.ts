import { callRoute } from "@/components/browser/call-route";
import { sendUpload } from "@/components/browser/send-upload";
import type { ManifestReport, Uploaded } from "@/engine/files/schemas";
import { LIMITS } from "@/engine/limits";
import { formatBytes } from "@/engine/text/format-bytes";
import { uploadHref } from "./links";

type Progress =
  | { state: "waiting" }
  | { state: "sending"; fraction: number }
  /** `path` is where it is now, or where the same bytes already were. */
  | { state: "done" | "duplicate"; path: string }
  | { state: "failed"; message: string; canRetry: boolean };

interface Job {
  id: number;
  file: File;
  folder: string;
  cancel: AbortController;
}

export type Upload = Job & Progress;

export const isUnderWay = ({ state }: Upload) => state === "waiting" || state === "sending";

/** Undefined also where the browser will not hash, as on a plain HTTP address. */
async function duplicateOf(file: File): Promise<string | undefined> {
  try {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
    const sha256 = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
    const files = [{ name: file.name, size: file.size, sha256 }];
    const report = await callRoute<ManifestReport>("/api/files/upload-manifest", { files });
    return report.ok ? report.data.files[0]?.paths[0] : undefined;
  } catch {
    return undefined;
  }
}

async function send(
  { file, folder, cancel: { signal } }: Job,
  anyway: boolean,
  report: (progress: Progress) => void,
): Promise<Progress> {
  if (file.size > LIMITS.uploadFileBytes) {
    return {
      state: "failed",
      message: `Too large: a file may be at most ${formatBytes(LIMITS.uploadFileBytes)}.`,
      canRetry: false,
    };
  }
  const copy = anyway ? undefined : await duplicateOf(file);
  if (copy) return { state: "duplicate", path: copy };
  signal.throwIfAborted();
  const result = await sendUpload<Uploaded>(
    uploadHref(folder),
    file,
    (fraction) => report({ state: "sending", fraction }),
    signal,
  );
  if (!result.ok) return { state: "failed", message: result.error.message, canRetry: true };
  return { state: "done", path: result.data.files[0]?.path ?? "" };
}

/** Sends one file at a time, so that a phone holds one in memory, and a lost connection loses one. */
export function createUploadQueue(onChange: (uploads: Upload[]) => void, onArrived: () => void) {
  const uploads = new Map<number, Upload>();
  let line = Promise.resolve();
  let lastId = 0;
  const publish = () => onChange([...uploads.values()]);

  function start({ id, file, folder }: Omit<Job, "cancel">, anyway: boolean): void {
    const job = { id, file, folder, cancel: new AbortController() };
    function report(progress: Progress) {
      if (job.cancel.signal.aborted) return;
      uploads.set(id, { ...job, ...progress });
      publish();
    }
    report({ state: "waiting" });
    line = line
      .then(async () => {
        job.cancel.signal.throwIfAborted();
        const ending = await send(job, anyway, report);
        report(ending);
        if (ending.state === "done") onArrived();
      })
      // Only a cancel throws.
      .catch(() => {});
  }

  return {
    add(files: Iterable<File>, folder: string) {
      for (const file of files) start({ id: ++lastId, file, folder }, false);
    },
    sendAgain: (upload: Upload) => start(upload, upload.state === "duplicate"),
    /** Cancels what is still under way. */
    remove(...removed: Upload[]) {
      for (const { id, cancel } of removed) {
        cancel.abort();
        uploads.delete(id);
      }
      publish();
    },
  };
}

export type UploadQueue = ReturnType<typeof createUploadQueue>;
