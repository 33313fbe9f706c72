import type { Change } from "@/db/scope";
import { updateImport } from "@/db/stores/imports";
import { insertFile, listFileRows, removeFile } from "@/db/stores/transcript-sources";
import { decision } from "@/engine/audit/decision";
import { ALL_IMPORTS } from "@/engine/transcripts/slug";
import { requireImport, toView } from "@/lib/import/imports";
import { startImport } from "@/lib/import/start-import";
import type { UserRuntime } from "@/lib/runtime/caller";
import { BY_USER, requireOwnSource, requireSource } from "./sources";

const FILES_LISTED = 100;

function add(change: Change, slug: string, importId: string, by = BY_USER): void {
  if (slug !== ALL_IMPORTS.slug) insertFile(change, slug, importId);
  change.audit({ ...decision("transcript_file.added", { refs: [importId] }), ...by });
}

/** Imports a file in the ordinary way, as one of a source's. */
export async function importInto(
  user: UserRuntime,
  slug: string,
  files: Parameters<typeof startImport>[1],
  { fetched = false, by = BY_USER } = {},
) {
  await requireSource(user, slug);
  return startImport(
    user,
    files,
    async (change, id) => {
      if (fetched) updateImport(change, id, { fetched });
      add(change, (await requireSource(change, slug)).slug, id, by);
    },
    by.actor,
  );
}

/** Puts an earlier import in a source, or takes it out. Its conversations stay either way. */
export function setFile(user: UserRuntime, { slug, id }: { slug: string; id: string }, inside: boolean) {
  return user.change(async (change) => {
    const [source] = await Promise.all([requireOwnSource(change, slug), requireImport(change, id)]);
    if (inside) return add(change, source.slug, id);
    removeFile(change, source.slug, id);
    change.audit(decision("transcript_file.removed", { refs: [id] }));
  });
}

/** The newest imports that are in a source, or those that could be added to it. */
export async function listFiles(user: UserRuntime, slug: string, inside = true) {
  const rows = await listFileRows(user, (await requireSource(user, slug)).slug, inside, FILES_LISTED);
  return rows.map((row) => ({ ...toView(row), fetched: row.fetched }));
}
