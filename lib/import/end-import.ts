import type { Change } from "@/db/scope";
import { type ImportRow, updateImport } from "@/db/stores/imports";

export const CANCELLED = "You cancelled it. What had been imported by then is kept.";

/** Without an `error` it is done, unless everything in it failed. */
export function endImport(change: Change, { id, counts, problems }: ImportRow, error?: string): void {
  const allFailed = counts.failed > 0 && counts.imported + counts.skipped === 0;
  const first = problems.find(({ kind }) => kind === "failed");
  const why = error ?? (allFailed ? `Nothing could be imported. ${first?.what}: ${first?.reason}` : null);
  const status = why ? "failed" : "done";
  updateImport(change, id, {
    status,
    error: why,
    cancelled: why === CANCELLED,
    ...(!error && { progress: 1 }),
  });
  change.audit({
    type: "decision",
    action: "import.ended",
    actor: "system",
    refs: [id],
    facts: { status, ...counts },
  });
}
