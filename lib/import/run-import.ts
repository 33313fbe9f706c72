import { Semaphore } from "async-mutex";
import { type ImportRow, updateImport } from "@/db/stores/imports";
import { AppError, isAppError } from "@/engine/errors";
import type { Step } from "@/lib/jobs/job";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { CANCELLED, endImport } from "./end-import";
import { requireImport } from "./imports";
import { fileAt } from "./reading/history-file";
import { type HistoryItem, readHistory } from "./reading/read-history";
import { scrubberOf } from "./storing/store-messages";
import { STEP_CHARS, type Standing, storeStep, weightOf } from "./storing/store-step";
import { removeUpload, uploadKey } from "./upload-key";

/** Each holds a conversation in memory, and a share of the one thread. */
const inThisProcess = new Semaphore(2);

/** Takes the import from its cursor to the end of its file, or to a Cancel. */
async function storeAll(user: UserRuntime, step: Step, taken: ImportRow, path: string): Promise<void> {
  const scrub = scrubberOf((await resolveSlots(user.runtime, user)).redact);
  const file = await fileAt(taken.filename, path);
  const waiting: HistoryItem[] = [];
  let standing: Standing = { row: taken };

  async function storeWaiting() {
    while (waiting.length > 0) {
      const { cursor } = standing.row;
      standing = await step.change(async (change) => {
        const { cancelled } = await requireImport(change, taken.id);
        // A cancelled import still finishes the conversation that it has half stored.
        if (cancelled && !standing.row.halfStored) throw new AppError("conflict", CANCELLED);
        return storeStep(change, standing, cancelled ? waiting.slice(0, 1) : waiting, scrub);
      });
      waiting.splice(0, standing.row.cursor - cursor);
    }
  }

  let [passed, weight] = [0, 0];
  for await (const item of readHistory(file, () => step.signal.throwIfAborted())) {
    if (passed++ < taken.cursor) continue;
    waiting.push(item);
    weight += weightOf(item);
    if (weight < STEP_CHARS) continue;
    await storeWaiting();
    weight = 0;
  }
  await storeWaiting();
}

/** Each commit moves the import's cursor, so running this again goes on from there. */
export function runImport(user: UserRuntime, step: Step, id: string): Promise<void> {
  return inThisProcess.runExclusive(async () => {
    const taken = await step.change(async (change) => {
      const row = await requireImport(change, id);
      updateImport(change, id, { takenUp: row.takenUp + 1 });
      return row;
    });
    if (taken.status !== "running") return;
    const error = await user.runtime.storage
      .withPath(uploadKey(id), (path) => storeAll(user, step, taken, path))
      .then(() => undefined, reasonOf);
    await step.change(async (change) => endImport(change, await requireImport(change, id), error));
    await removeUpload(user.runtime, id);
  });
}

function reasonOf(error: unknown): string {
  if (isAppError(error)) return error.message;
  throw error;
}
