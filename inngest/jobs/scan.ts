import { findScan, updateScan } from "@/db/stores/transcript-scans";
import { defineJob } from "@/lib/jobs/job";
import { endScan, planScan, requireScan, runScan } from "@/lib/transcripts/run-scan";
import { SCAN_JOB } from "@/lib/transcripts/start-scan";

export const scanJob = defineJob(SCAN_JOB, {
  label: "Transcript scan",
  perUser: 1,
  harmless: true,
  announces: true,
  href: (_run, { slug }) => `/console/transcripts/${encodeURIComponent(slug)}`,

  async run(run, { id }) {
    const list = { name: "list", title: "List the conversations, once they have been imported" };
    await run.waitFor(list, (change) => planScan(change, id));
    await run.step({ name: "read", title: "Read the conversations" }, (step) => runScan(run.user, step, id));
  },

  async onEnd(change, { status, error }, { id }) {
    const scan = await findScan(change, id);
    if (scan) await endScan(change, scan, status === "done" ? null : (error ?? "You cancelled it."));
  },

  async onRetry(change, _run, { id }) {
    await requireScan(change, id);
    updateScan(change, id, { status: "running", error: null, progress: 0, endedAt: null });
  },
});
