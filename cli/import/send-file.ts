import { openAsBlob } from "node:fs";
import { access, constants, stat } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Server, Unreachable } from "@/cli/chat/server";
import { AppError, isAppError } from "@/engine/errors";
import type { ImportView } from "@/engine/import/import-view";
import { LIMITS } from "@/engine/limits";

const [FIRST_PAUSE_MS, LONGEST_PAUSE_MS] = [25, 500];
/** Time for the server to restart, after which it goes on with the import. */
const PATIENCE_MS = 60_000;

/** Gives the import's id. The file is read from disk as it is sent. */
export async function sendFile(server: Server, path: string, signal: AbortSignal): Promise<string> {
  await access(path, constants.R_OK).catch(() =>
    Promise.reject(new AppError("invalid", "It cannot be read.")),
  );
  if ((await stat(path)).size > LIMITS.importBytes)
    throw new AppError("too_large", `An import may be at most ${LIMITS.importBytes / 1024 ** 3} GB.`);
  const form = new FormData();
  form.append("file", await openAsBlob(path), basename(path));
  return (await patiently(() => server.read<{ id: string }>("/api/import", { form, signal }), isRateLimit))
    .id;
}

const isRateLimit = (error: unknown) => isAppError(error) && error.code === "rate_limited";
const isPassing = (error: unknown) => isRateLimit(error) || error instanceof Unreachable;

async function patiently<T>(call: () => Promise<T>, mayPass: (error: unknown) => boolean): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(2000)) {
    try {
      return await call();
    } catch (error) {
      if (!mayPass(error) || Date.now() > deadline) throw error;
    }
  }
}

/** Gives the import once it has ended. */
export async function followImport(
  server: Server,
  id: string,
  onView: (view: ImportView) => void,
): Promise<ImportView> {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    await sleep(pause);
    const view = await patiently(() => server.read<ImportView>(`/api/import/${id}`), isPassing);
    if (view.status !== "running") return view;
    onView(view);
  }
}
