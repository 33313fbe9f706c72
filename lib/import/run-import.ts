import type { Change } from "@/db/scope";
import { type ImportRow, renewImport } from "@/db/stores/imports";
import { isAppError } from "@/engine/errors";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { CANCELLED, endImport } from "./end-import";
import { fileAt } from "./reading/history-file";
import { type HistoryItem, readHistory } from "./reading/read-history";
import { scrubberOf } from "./storing/store-messages";
import { STEP_CHARS, type Standing, storeStep, weightOf } from "./storing/store-step";
import { removeUpload, uploadKey } from "./upload-key";

const MOST_ATTEMPTS = 5;
const GAVE_UP = "It broke off at the same place several times. What had been imported by then is kept.";

/** It has been cancelled, or has passed to another process. */
class NoLongerOurs extends Error {}

/**
 * Takes an import from its cursor to its end, or until `leave` says that this process is to stop. Any failure but the
 * file's own leaves it to be taken up again.
 */
export async function runImport(user: UserRuntime, claimed: ImportRow, leave: AbortSignal): Promise<void> {
  const { runtime } = user;
  let standing: Standing = { row: claimed };

  const step = <T>(work: (change: Change, cancelled: boolean) => T | Promise<T>) =>
    user.change(async (change) => {
      const lease = await renewImport(change.db, claimed);
      if (!lease) throw new NoLongerOurs();
      return work(change, lease.cancelled);
    });

  async function storeAll(): Promise<void> {
    const scrub = scrubberOf((await resolveSlots(runtime, user)).redact);
    const file = await fileAt(claimed.filename, runtime.storage.pathOf(uploadKey(claimed.id)));
    const waiting: HistoryItem[] = [];

    async function storeWaiting() {
      while (waiting.length > 0) {
        leave.throwIfAborted();
        const { cursor } = standing.row;
        standing = await step(async (change, cancelled) => {
          // A cancelled import still finishes the conversation that it has half stored.
          const next = await storeStep(change, standing, cancelled ? waiting.slice(0, 1) : waiting, scrub);
          if (cancelled && !next.row.halfStored) endImport(change, next.row, CANCELLED);
          return next;
        });
        waiting.splice(0, standing.row.cursor - cursor);
      }
    }

    let [passed, weight] = [0, 0];
    for await (const item of readHistory(file, () => leave.throwIfAborted())) {
      if (passed++ < claimed.cursor) continue;
      waiting.push(item);
      weight += weightOf(item);
      if (weight < STEP_CHARS) continue;
      await storeWaiting();
      weight = 0;
    }
    await storeWaiting();
  }

  try {
    const error =
      claimed.attempts > MOST_ATTEMPTS ? GAVE_UP : await storeAll().then(() => undefined, reasonOf);
    await step((change) => endImport(change, standing.row, error));
    await removeUpload(runtime, claimed.id);
  } catch (error) {
    if (!leave.aborted && !(error instanceof NoLongerOurs)) throw error;
  }
}

function reasonOf(error: unknown): string {
  if (isAppError(error)) return error.message;
  throw error;
}
