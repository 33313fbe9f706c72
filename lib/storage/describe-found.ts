import type { StoredFile } from "@/db/stores/stored-files";
import { targetOfFound, type Walked } from "@/lib/workspace/walk-tree";

/** All that storage keeps of a file, a folder or a link, but for a file's content. */
export type Described = Omit<StoredFile, "sha256" | "blob">;

/** `place` is where `root` lies in a data folder. Pipes and sockets give undefined. */
export async function describeFound(
  root: string,
  place: string,
  { path, stats }: Walked,
): Promise<Described | undefined> {
  const plain = {
    path: `${place}/${path}`,
    mode: 0,
    size: 0,
    modifiedMs: Math.round(stats.mtimeMs),
    target: null,
  };
  if (stats.isFile()) return { ...plain, kind: "file", mode: stats.mode & 0o777, size: stats.size };
  if (stats.isDirectory()) return { ...plain, kind: "folder" };
  if (stats.isSymbolicLink()) return { ...plain, kind: "link", target: await targetOfFound(root, path) };
}

/** What PostgreSQL can index, with some room. */
export const MAX_PATH_BYTES = 2500;
