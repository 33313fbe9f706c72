import type { Stats } from "node:fs";
import { type FileHandle, readdir, readlink } from "node:fs/promises";
import { setImmediate as breathe } from "node:timers/promises";
import { joinPath } from "@/engine/files/path-words";
import { fileError } from "./file-errors";
import { chunksOf, type Folder, openFile, statsAt } from "./folder";
import { inBatches } from "./in-batches";
import { lookAtOnce } from "./look-at-once";
import { inFolder, MAX_DEPTH, type Way, withEntry } from "./with-entry";
import { isDraftName } from "./write-atomically";

const BREATHE_EVERY_MS = 5;

/** For a path that a walk has found: if a link has taken the place of any of its names, that is a failure. */
export const AS_FOUND: Way = { links: "none", makeFolders: false, reader: "person" };

export interface Walked {
  path: string;
  name: string;
  stats: Stats;
}

interface Walk {
  /** Asked for each folder when its turn comes. */
  enters?(folder: Walked): boolean;
  /** Hears of a folder or a name that could not be read. Without it, the walk fails there. */
  onMissed?(path: string): void;
}

async function childrenOf(folder: Folder, path: string, { onMissed }: Walk): Promise<Walked[]> {
  const names = (await readdir(folder.at(""))).filter((name) => !isDraftName(name)).sort();
  const children = await inBatches(names, async (name) => {
    const stats = await statsAt(folder.at(name));
    if (stats) return [{ path: joinPath(path, name), name, stats }];
    // Otherwise it was deleted a moment ago.
    if (name.includes("\ufffd") && !onMissed) throw fileError("UNNAMED");
    return [];
  });
  return children.flat();
}

function childrenAtOnce(workspace: string, { path, stats }: Walked): Walked[] | undefined {
  if (path.split("/").length >= MAX_DEPTH) return undefined;
  return lookAtOnce(`${workspace}/${path}`, stats)
    ?.filter(({ name }) => !isDraftName(name))
    .map(({ name, stats }) => ({ path: joinPath(path, name), name, stats }));
}

/** Everything below a folder, level by level. It holds nothing open between steps, and follows no link. */
export async function* walkTree(workspace: string, top: string, walk: Walk = {}): AsyncGenerator<Walked> {
  const queue: (Walked | undefined)[] = [undefined];
  let breathedAt = performance.now();
  for (const next of queue) {
    if (next && walk.enters?.(next) === false) continue;
    const path = next?.path ?? top;
    if (performance.now() - breathedAt > BREATHE_EVERY_MS) {
      await breathe();
      breathedAt = performance.now();
    }
    const children =
      (next && childrenAtOnce(workspace, next)) ??
      (await inFolder(workspace, path, (folder) => childrenOf(folder, path, walk), AS_FOUND).catch(
        (error: unknown) => {
          if (!walk.onMissed || !next) throw error;
          walk.onMissed(path);
          return [];
        },
      ));
    for (const child of children) {
      if (child.stats.isDirectory()) queue.push(child);
      yield child;
    }
  }
}

export async function withFoundFile<T>(
  workspace: string,
  path: string,
  use: (file: FileHandle) => Promise<T>,
): Promise<T> {
  const file = await openFound(workspace, path);
  return use(file).finally(() => file.close());
}

export const openFound = (workspace: string, path: string) =>
  withEntry(workspace, path, ({ folder, name }) => openFile(folder, name), AS_FOUND);

export const targetOfFound = (workspace: string, path: string) =>
  withEntry(workspace, path, ({ folder, name }) => readlink(folder.at(name)), AS_FOUND);

/** Opens the file when the first bytes are asked for. */
export async function* bytesOfFound(
  workspace: string,
  path: string,
  maxBytes?: number,
): AsyncGenerator<Buffer> {
  const file = await openFound(workspace, path);
  try {
    yield* chunksOf(file, maxBytes);
  } finally {
    await file.close();
  }
}
