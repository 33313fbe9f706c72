import { listSpentUploads, noteFileRemoved } from "@/db/stores/imports";
import type { Runtime } from "@/lib/runtime/runtime";
import { importKey } from "@/lib/storage/layout";

export const uploadKey = (id: string) => `${importKey(id)}/file`;

/** Removing the folder also removes what a process left there that died while receiving. */
export async function removeUpload({ storage, database }: Runtime, id: string): Promise<void> {
  await storage.remove(importKey(id));
  await noteFileRemoved(database.db, id);
}

export async function removeSpentUploads(runtime: Runtime): Promise<void> {
  for (const { id } of await listSpentUploads(runtime.database.db)) await removeUpload(runtime, id);
}
