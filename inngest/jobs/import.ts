import { updateImport } from "@/db/stores/imports";
import { requeueWaiting } from "@/db/stores/runs";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { CANCELLED, endImport } from "@/lib/import/end-import";
import { IMPORT_JOB } from "@/lib/import/import-job";
import { requireImport } from "@/lib/import/imports";
import { defineJob } from "@/lib/jobs/job";
import { SCAN_JOB } from "@/lib/transcripts/start-scan";

export const importJob = defineJob(IMPORT_JOB, {
  label: "Import",
  // A later file may hold the same conversations, grown.
  perUser: 1,
  harmless: true,
  announces: true,
  // The file is deleted at the end. Sending it again skips what has been imported.
  noRetry: true,
  href: () => "/account/history",

  run: (run, { id }) =>
    run.step({ name: "store", title: "Read the file and store its conversations" }, async (step) => {
      const { runImport } = await import("@/lib/import/run-import");
      await runImport(run.user, step, id);
      const { error, counts } = await requireImport(run.user, id);
      if (error) throw new AppError("invalid", error);
      return counts;
    }),

  async endsItself(change, { id }) {
    change.audit(decision("import.cancelled", { refs: [id] }));
    const { halfStored, status } = await requireImport(change, id);
    if (halfStored && status === "running") updateImport(change, id, { cancelled: true });
    return Boolean(halfStored);
  },

  async onEnd(change, { error }, { id }) {
    const row = await requireImport(change, id);
    if (row.status === "running")
      endImport(change, row, error ? `${error} What had been imported by then is kept.` : CANCELLED);
    requeueWaiting(change, { job: SCAN_JOB.name });
  },
});
