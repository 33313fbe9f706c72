import { randomUUID } from "node:crypto";
import { readStanding } from "@/db/stores/standing";
import { insertScan, listScans, removeScans } from "@/db/stores/transcript-scans";
import { countFiles } from "@/db/stores/transcript-sources";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { thresholdsOf } from "@/engine/settings/edcm";
import type { UserRuntime } from "@/lib/runtime/caller";
import { BY_USER, requireSource } from "./sources";

/** Queues a scan, unless one of the same files with the same settings is under way. The last report stays meanwhile. */
export function startScan(user: UserRuntime, asked: string, by = BY_USER): Promise<void> {
  return user.change(async (change) => {
    const { slug } = await requireSource(change, asked);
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
  });
}
