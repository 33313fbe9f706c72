import type { Scope } from "@/db/scope";
import { findImport, type ImportRow, listImportRows } from "@/db/stores/imports";
import { notFound } from "@/engine/errors";
import type { ImportView } from "@/engine/import/import-view";
import { cancelRun } from "@/lib/jobs/runs";
import type { UserRuntime } from "@/lib/runtime/caller";

export function toView(row: ImportRow): ImportView {
  const { id, filename, size, status, cancelled, progress, formats, error, problems } = row;
  return {
    ...{ id, filename, size, cancelled, progress, formats, error, problems, ...row.counts },
    status: status === "receiving" ? "running" : status,
    waiting: status === "running" && row.takenUp === 0,
    createdAt: row.createdAt.toISOString(),
  };
}

export async function requireImport(scope: Scope, id: string): Promise<ImportRow> {
  const row = await findImport(scope, id);
  if (!row) throw notFound("import");
  return row;
}

export async function readImport(user: UserRuntime, id: string): Promise<ImportView> {
  return toView(await requireImport(user, id));
}

/** Newest first. */
export async function listImports(user: UserRuntime, limit = 50): Promise<ImportView[]> {
  return (await listImportRows(user, limit)).map(toView);
}

/** What has been imported stays. One that has ended is left as it is. */
export async function cancelImport(user: UserRuntime, id: string): Promise<void> {
  if ((await requireImport(user, id)).status === "running") await cancelRun(user, id);
}
