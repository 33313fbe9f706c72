import { listSpentUploads, noteFileRemoved } from "@/db/stores/imports";
import type { Runtime } from "@/lib/runtime/runtime";

const folderOf = (id: string) => `imports/${id}`;

export const uploadKey = (id: string) => `${folderOf(id)}/file`;

/** Removing the folder also removes what a process left there that died while receiving. */
export async function removeUpload({ storage, database }: Runtime, id: string): Promise<void> {
  await storage.remove(folderOf(id));
  await noteFileRemoved(database.db, id);
}

export async function removeSpentUploads(runtime: Runtime): Promise<void> {
  for (const { id } of await listSpentUploads(runtime.database.db)) await removeUpload(runtime, id);
}
