import type { Queries } from "@/db/scope";
import { listKeptUploads } from "@/db/stores/imports";
import { checkpointKey, importKey } from "./layout";

const FOLDERS_BY_USER = ["attachments", "bin", "drafts", "scratch", "undo"];

/** The keys at or below which a user's files lie, besides the workspace. */
export async function keysOfUser(db: Queries, userId: string): Promise<string[]> {
  // An empty id would name everybody's folders.
  if (!/^[\w-]+$/.test(userId)) throw new Error("That is not a user's id.");
  const uploads = await listKeptUploads({ db, userId });
  return [
    ...FOLDERS_BY_USER.map((folder) => `${folder}/${userId}`),
    ...uploads.map(({ id }) => importKey(id)),
    checkpointKey(userId),
  ];
}
