import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import type { Change } from "@/db/scope";
import { insertImport, queueImport, sumWaitingBytes } from "@/db/stores/imports";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import type { Starter } from "@/engine/jobs/run";
import { LIMITS } from "@/engine/limits";
import { formatBytes } from "@/engine/text/format-bytes";
import { isZip } from "@/lib/archive/read-zip";
import { filesOfUpload } from "@/lib/attachments/direct-uploads";
import type { IncomingFile } from "@/lib/attachments/save-attachment";
import { safeFilename } from "@/lib/attachments/upload-name";
import { startRun } from "@/lib/jobs/start-run";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { IMPORT_JOB } from "./import-job";
import { fileAt, fileOfBytes, type HistoryFile } from "./reading/history-file";
import { openSources, readHistory } from "./reading/read-history";
import { syntaxOf } from "./reading/read-source";
import { removeUpload, uploadKey } from "./upload-key";

const [MB, GB] = [1024 ** 2, 1024 ** 3];
const START_BYTES = 65_536;
/** Up to this size, whatever would refuse a file is found while its sender still waits. */
const CHECKED_AT_ONCE = 16 * MB;

const tooLarge = (most: number = LIMITS.importBytes) =>
  new AppError("too_large", `An import may be at most ${formatBytes(most)}.`);

/** Refuses a file by its start, before the rest is stored. */
async function* screened(
  name: string,
  content: IncomingFile["content"],
  most: number,
): AsyncGenerator<Uint8Array> {
  const start: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of content instanceof Uint8Array ? [content] : content) {
    const wasStarting = size < START_BYTES;
    size += chunk.length;
    if (size > most) throw tooLarge(most);
    if (wasStarting) start.push(chunk);
    if (wasStarting && size >= START_BYTES) {
      const bytes = Buffer.concat(start);
      if (!isZip(bytes)) await syntaxOf(fileOfBytes(name, bytes));
    }
    yield chunk;
  }
}

async function refuseIfUnreadable(file: HistoryFile): Promise<void> {
  const { sources, close } = await openSources(file);
  close();
  if (sources.reduce((sum, { size }) => sum + size, 0) > CHECKED_AT_ONCE) return;
  for await (const _first of readHistory(file)) return;
}

/**
 * Keeps the one file of `files`, and queues its import. `alongside` joins the commit that queues it, so that a caller
 * can note what the import is for.
 */
export async function startImport(
  user: UserRuntime,
  files: Iterable<IncomingFile> | AsyncIterable<IncomingFile>,
  alongside?: (change: Change, importId: string) => void | Promise<void>,
  startedBy: Starter = "user",
): Promise<{ id: string }> {
  const { runtime } = user;
  const [id, { storage }] = [randomUUID(), runtime];
  if ((await sumWaitingBytes(user)) >= LIMITS.waitingImportBytes) {
    const most = `${LIMITS.waitingImportBytes / GB} GB`;
    throw new AppError("rate_limited", `You have ${most} of imports waiting. Let them finish first.`, 60);
  }
  const { redact } = await resolveSlots(runtime, user);
  const most = Math.min(LIMITS.importBytes, storage.capacityBytes);
  try {
    let filename: string | undefined;
    for await (const { filename: sent, content } of files) {
      if (filename) throw new AppError("invalid", "Send one file at a time, or several in a zip.");
      const name = safeFilename(redact(sent));
      filename = name;
      await user.change((change) => insertImport(change, { id, filename: name }));
      await storage.put(uploadKey(id), Readable.from(screened(name, content, most)));
    }
    const file = await storage.withPath(uploadKey(id), async (path) => {
      const stored = await fileAt(filename ?? "", path);
      await refuseIfUnreadable(stored);
      return { name: stored.name, size: stored.size };
    });
    await user.change(async (change) => {
      queueImport(change, id, file.size);
      change.audit(decision("import.started", { refs: [id], facts: { bytes: file.size } }));
      await startRun(change, IMPORT_JOB, { id, title: file.name, input: { id }, startedBy });
      await alongside?.(change, id);
    });
  } catch (error) {
    await removeUpload(runtime, id).catch((cause) =>
      runtime.log("A failed upload left a file behind", cause),
    );
    throw error;
  }
  runtime.jobs.wake(user.userId);
  return { id };
}

/** The file of a request, for `startImport`. */
export const importFileOf = (user: UserRuntime, request: Request) =>
  filesOfUpload(user, request, { files: 1, limit: { bytes: LIMITS.importBytes + MB, error: tooLarge } });
