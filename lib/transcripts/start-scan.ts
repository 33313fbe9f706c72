import { randomUUID } from "node:crypto";
import { z } from "zod";
import { readStanding } from "@/db/stores/standing";
import { insertScan, listScans, removeScans } from "@/db/stores/transcript-scans";
import { countFiles } from "@/db/stores/transcript-sources";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { thresholdsOf } from "@/engine/settings/edcm";
import { jobKind } from "@/lib/jobs/job";
import { startRun } from "@/lib/jobs/start-run";
import type { UserRuntime } from "@/lib/runtime/caller";
import { BY_USER, requireSource } from "./sources";

export const SCAN_JOB = jobKind("scan", z.object({ id: z.string(), slug: z.string() }));

/** Queues a scan, unless one of the same files with the same settings is under way. The last report stays meanwhile. */
export async function startScan(user: UserRuntime, asked: string, by = BY_USER): Promise<void> {
  await user.change(async (change) => {
    const { slug, name } = await requireSource(change, asked);
    const [{ files, digest }, scans, { settings }] = await Promise.all([
      countFiles(change, slug),
      listScans(change, slug),
      readStanding(change),
    ]);
    if (files === 0)
      throw new AppError("conflict", "This source has no files yet. Add one, and scan it then.");
    // A scan steers no answer, so the switch for correcting course is not its own.
    const options = {
      window: settings.edcmWindow,
      thresholds: thresholdsOf({ ...settings, edcmDirectives: true }),
    };
    const running = scans.find(({ status }) => status === "running");
    const sameFiles = running && (running.filesDigest ?? digest) === digest;
    if (sameFiles && JSON.stringify(running.options) === JSON.stringify(options)) return;

    const id = randomUUID();
    removeScans(change, slug, scans.find(({ status }) => status === "done")?.id);
    insertScan(change, { id, slug, options });
    change.audit({ ...decision("transcript_scan.started", { refs: [id], facts: { files } }), ...by });
    await startRun(change, SCAN_JOB, { id, title: name, input: { id, slug }, startedBy: by.actor });
  });
  user.runtime.jobs.wake(user.userId);
}
