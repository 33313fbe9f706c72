import { setImmediate } from "node:timers/promises";
import type { Change, Scope } from "@/db/scope";
import { countMessages, planReadings, readingsOf } from "@/db/stores/transcript-readings";
import { findScan, removeScans, type ScanRow, updateScan } from "@/db/stores/transcript-scans";
import { countFiles } from "@/db/stores/transcript-sources";
import { AppError } from "@/engine/errors";
import { SERIES_POINTS } from "@/engine/transcripts/report";
import type { Step } from "@/lib/jobs/job";
import type { UserRuntime } from "@/lib/runtime/caller";
import { type Found, logScan, saveReadings } from "./save-readings";
import { scanConversation } from "./scan-conversation";

/** A turn of chat needs the thread many times before its first token, and waits this long each time. */
const SLICE_MS = 1;
/** A commit holds the user's lock. */
const CONVERSATIONS_A_COMMIT = 20;
const STRETCHES_A_POINT = 10;
const PROGRESS_MS = 500;

export async function requireScan(scope: Scope, id: string): Promise<ScanRow> {
  const scan = await findScan(scope, id);
  if (!scan)
    throw new AppError("conflict", "A newer scan has replaced this one, or its source has been deleted.");
  return scan;
}

export async function endScan(change: Change, { id, slug }: ScanRow, error: string | null): Promise<void> {
  updateScan(change, id, { status: error ? "failed" : "done", error, progress: 1, endedAt: new Date() });
  if (!error) removeScans(change, slug, id);
  const [event, summary] = error
    ? ["scan_failed", `A scan failed. ${error}`]
    : ["scan_finished", "A scan finished"];
  await logScan(change, [{ event, summary, data: { scanId: id } }]);
}

/** Lists the conversations to read. Undefined while a file of the source is still being imported. */
export async function planScan(change: Change, id: string): Promise<true | undefined> {
  const scan = await requireScan(change, id);
  if (scan.filesDigest !== null) return true;
  const { digest, importing } = await countFiles(change, scan.slug);
  if (importing > 0) return undefined;
  planReadings(change, scan);
  updateScan(change, id, { filesDigest: digest });
  return true;
}

/** Reads the conversations that a scan has yet to read. */
export async function runScan(user: UserRuntime, step: Step, id: string): Promise<void> {
  const row = await requireScan(user, id);
  let { all, read } = await countMessages(user, row.id);
  const stretchTurns = Math.ceil(all / (SERIES_POINTS * STRETCHES_A_POINT));
  const found: Found[] = [];
  let [sliceEnds, savedAt] = [0, performance.now()];

  const save = () =>
    step.change(async (change) => {
      const { progress } = await requireScan(change, id);
      await saveReadings(change, found.splice(0));
      updateScan(change, id, { progress: Math.max(progress, Math.min(read / (all || 1), 0.99)) });
      savedAt = performance.now();
    });

  async function afterEach() {
    read += 1;
    if (performance.now() < sliceEnds) return;
    await (performance.now() < savedAt + PROGRESS_MS ? setImmediate() : save());
    step.signal.throwIfAborted();
    sliceEnds = performance.now() + SLICE_MS;
  }

  for await (const { scanId, place, conversationId } of readingsOf(user, id, { unread: true })) {
    const reading = await scanConversation(user, conversationId, { ...row.options, stretchTurns }, afterEach);
    if (found.push({ ...reading, scanId, place, conversationId }) === CONVERSATIONS_A_COMMIT) await save();
  }
  await save();
}
