import type { Stats } from "node:fs";
import { lstat } from "node:fs/promises";
import type { UserRuntime } from "@/lib/runtime/caller";
import { binKey } from "@/lib/storage/layout";
import { explainFileError, fileError } from "@/lib/workspace/file-errors";
import type { Folder } from "@/lib/workspace/folder";
import { type FoundEntry, inFolder, type Way, withEntry } from "@/lib/workspace/with-entry";
import { withStage } from "@/lib/workspace/write-atomically";

export const workspaceOf = (user: UserRuntime) => user.runtime.storage.workspace(user.userId);

/** Beside the workspace, where no command reaches. */
export const binOf = (user: UserRuntime) => user.runtime.storage.pathOf(binKey(user.userId));

/** `withEntry`, for a path that the user chose. */
export async function atPath<T>(
  user: UserRuntime,
  path: string,
  use: (entry: FoundEntry) => Promise<T>,
  way: Way = {},
): Promise<T> {
  return withEntry(await workspaceOf(user), path, use, { ...way, reader: "person" });
}

/** For what moves, makes or deletes a name: a link is taken as itself, and the top folder is refused. */
export function atName<T>(
  user: UserRuntime,
  path: string,
  use: (entry: FoundEntry) => Promise<T>,
  way: Way = {},
): Promise<T> {
  const named = (entry: FoundEntry) => (entry.name === "." ? Promise.reject(fileError("TOP")) : use(entry));
  return atPath(user, path, named, { links: "on-the-way", ...way });
}

export async function atFolder<T>(
  user: UserRuntime,
  path: string,
  use: (folder: Folder, path: string) => Promise<T>,
  { makeFolders = false } = {},
): Promise<T> {
  return inFolder(await workspaceOf(user), path, use, { makeFolders, reader: "person" });
}

/**
 * Builds things out of sight, for `use` to move into place. The stage is at the top of the workspace: there it is on
 * the same disk, counts toward the quota, and is found by the sweep after a crash. Failures are told of `path`.
 */
export function onStage<T>(user: UserRuntime, path: string, use: (stage: Folder) => Promise<T>): Promise<T> {
  return atFolder(user, "", (top) =>
    withStage(top, use).catch((error: unknown) => {
      throw explainFileError(error, path, "person");
    }),
  );
}

export interface Found {
  /** Through no link. */
  path: string;
  stats: Stats;
}

export const findPath = (user: UserRuntime, path: string): Promise<Found> =>
  atPath(user, path, async (entry) => ({
    path: entry.path,
    stats: await lstat(entry.folder.at(entry.name)),
  }));
