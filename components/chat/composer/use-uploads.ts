import type { FileUIPart } from "ai";
import { useRef, useState } from "react";
import { newId } from "@/components/browser/new-id";
import { toast } from "@/components/ui/toast";
import { LIMITS } from "@/engine/limits";
import { uploadFile } from "./upload-file";

export interface Upload {
  id: string;
  filename: string;
  progress: number;
  cancel(): void;
}

export function useUploads(
  attached: number,
  onUploaded: (files: FileUIPart[]) => void,
  holder: "message" | "project" = "message",
) {
  const [uploads, setUploads] = useState<Upload[]>([]);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  /** Files upload together, but join the message in the order in which they were chosen. */
  async function upload(file: File, earlier: Promise<unknown>) {
    if (file.size > LIMITS.uploadFileBytes) {
      return toast.error(`${file.name} is larger than the limit of ${LIMITS.uploadFileBytes / 2 ** 20} MB.`);
    }
    const id = newId();
    const cancelled = new AbortController();
    const remove = () => setUploads((all) => all.filter((one) => one.id !== id));
    cancelled.signal.addEventListener("abort", remove);
    const report = (progress: number) =>
      setUploads((all) => all.map((one) => (one.id === id ? { ...one, progress } : one)));

    setUploads((all) => [...all, { id, filename: file.name, progress: 0, cancel: () => cancelled.abort() }]);
    const result = await uploadFile(file, report, cancelled.signal);
    await earlier;
    remove();
    if (cancelled.signal.aborted) return;
    if (result.ok) onUploaded(result.data);
    else toast.error(`${file.name} was not attached. ${result.error.message}`);
  }

  function attach(files: Iterable<File>) {
    const chosen = [...files];
    const most = holder === "project" ? LIMITS.projectFiles : LIMITS.uploadFiles;
    if (attached + uploads.length + chosen.length > most) {
      toast.error(`A ${holder} can carry at most ${most} files.`);
    } else {
      for (const file of chosen) queue.current = Promise.all([queue.current, upload(file, queue.current)]);
    }
  }

  return { uploads, attach };
}
