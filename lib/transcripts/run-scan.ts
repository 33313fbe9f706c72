import { setImmediate } from "node:timers/promises";
import type { Change } from "@/db/scope";
import { countMessages, planReadings, readingsOf } from "@/db/stores/transcript-readings";
import { removeScans, renewScan, type ScanRow, updateScan } from "@/db/stores/transcript-scans";
import { countFiles } from "@/db/stores/transcript-sources";
import { SERIES_POINTS } from "@/engine/transcripts/report";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Found, logScan, saveReadings } from "./save-readings";
import { scanConversation } from "./scan-conversation";

/** A turn of chat needs the thread many times before its first token, and waits this long each time. */
const SLICE_MS = 1;
/** A commit holds the user's lock. */
const CONVERSATIONS_A_COMMIT = 20;
const STRETCHES_A_POINT = 10;
const MOST_ATTEMPTS = 3;
const GAVE_UP = "It broke off at the same place several times. The server's log may say why.";

export interface ScanRun {
  row: ScanRow;
  /** Aborted when this process is to stop, or no longer holds the scan. */
  leave: AbortController;
  /** From 0 to 1. */
  progress: number;
}

async function end(change: Change, { id, slug }: ScanRow, error: string | null): Promise<void> {
  updateScan(change, id, { status: error ? "failed" : "done", error, progress: 1, endedAt: new Date() });
  if (!error) removeScans(change, slug, id);
  const [event, summary] = error
    ? ["scan_failed", `A scan failed. ${error}`]
    : ["scan_finished", "A scan finished"];
  await logScan(change, [{ event, summary, data: { scanId: id } }]);
}

/** Reads the conversations that a scan has yet to read, and ends it. A failure leaves it to be taken up again. */
export async function runScan(user: UserRuntime, run: ScanRun): Promise<void> {
  const { row, leave } = run;
  const step = (work: (change: Change) => Promise<void>) =>
    user.change(async (change) => {
      if (!(await renewScan(change.db, row, run.progress))) leave.abort();
      leave.signal.throwIfAborted();
      await work(change);
    });
  if (row.attempts > MOST_ATTEMPTS) return step((change) => end(change, row, GAVE_UP));

  if (row.filesDigest === null)
    await step(async (change) => {
      const { digest, importing } = await countFiles(change, row.slug);
      planReadings(change, row);
      // A file that came in at the last moment is only partly there, so the report counts as out of date.
      updateScan(change, row.id, { filesDigest: importing > 0 ? "" : digest });
    });

  let { all, read } = await countMessages(user, row.id);
  const stretchTurns = Math.ceil(all / (SERIES_POINTS * STRETCHES_A_POINT));
  let sliceEnds = 0;
  async function afterEach() {
    run.progress = Math.min(++read / all, 0.99);
    if (performance.now() < sliceEnds) return;
    await setImmediate();
    leave.signal.throwIfAborted();
    sliceEnds = performance.now() + SLICE_MS;
  }

  const found: Found[] = [];
  async function save(change: Change) {
    await saveReadings(change, found.splice(0));
    updateScan(change, row.id, { attempts: 0 });
  }
  for await (const { scanId, place, conversationId } of readingsOf(user, row.id, { unread: true })) {
    const reading = await scanConversation(user, conversationId, { ...row.options, stretchTurns }, afterEach);
    if (found.push({ ...reading, scanId, place, conversationId }) === CONVERSATIONS_A_COMMIT)
      await step(save);
  }
  await step(async (change) => {
    await save(change);
    await end(change, row, null);
  });
}
