import { mkdir, readdir, rm, stat, statfs } from "node:fs/promises";
import { join } from "node:path";
import { AppError } from "@/engine/errors";
import { formatBytes } from "@/engine/text/format-bytes";
import { timeInName, writeWhole } from "./write-whole";

/** PostgreSQL stops when its disk is full, and it is often this one. */
const SPARE_BYTES = 100 * 1024 * 1024;
const LOOK_EVERY_BYTES = 16 * 1024 * 1024;

/** Backups that a0p makes by itself, and of which it keeps the latest. One process at a time may add to a series. */
export interface Series {
  folder: string;
  /** Starts each file's name. No other file in the folder is ever touched. */
  prefix: string;
  keep: number;
  /** None younger than this goes, so that backups made by hand do not push out the last days'. */
  keepMs?: number;
}

export const defaultFolder = (dataDir: string) => join(dataDir, "backups");

/** Only this one is ever made: any other that is missing may be a disk that is not mounted. */
export async function makeDefaultFolder(dataDir: string): Promise<string> {
  await mkdir(defaultFolder(dataDir), { recursive: true, mode: 0o700 });
  return defaultFolder(dataDir);
}

export async function freeBytesIn(folder: string): Promise<number> {
  const { bavail, bsize } = await statfs(folder);
  return bavail * bsize;
}

async function namesIn({ folder, prefix }: Series, ending: RegExp): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  const rest = new RegExp(`^-\\d{4}-\\d\\d-\\d\\dT\\d{6}Z\\.backup${ending.source}`);
  return names.filter((name) => name.startsWith(prefix) && rest.test(name.slice(prefix.length))).sort();
}

/** Oldest first. */
export async function filesOf(series: Series) {
  const found = (await namesIn(series, /$/)).map(async (name) => {
    const file = join(series.folder, name);
    return { file, bytes: (await stat(file).catch(() => undefined))?.size ?? 0 };
  });
  // A crash can leave a name that was claimed, and is still empty.
  return (await Promise.all(found)).filter(({ bytes }) => bytes > 0);
}

async function* leavingRoom(folder: string, content: AsyncIterable<Uint8Array>, signal?: AbortSignal) {
  let sinceLook = LOOK_EVERY_BYTES;
  for await (const chunk of content) {
    signal?.throwIfAborted();
    if (sinceLook >= LOOK_EVERY_BYTES) {
      sinceLook = 0;
      if ((await freeBytesIn(folder)) < SPARE_BYTES)
        throw new AppError(
          "unavailable",
          `The disk of ${folder} would have under ${formatBytes(SPARE_BYTES)} left.`,
        );
    }
    sinceLook += chunk.length;
    yield chunk;
  }
}

/** Older backups go only once the new one is whole. */
export async function addToSeries(
  series: Series,
  now: number,
  content: AsyncIterable<Uint8Array>,
  signal?: AbortSignal,
) {
  const { folder, prefix, keep, keepMs } = series;
  for (const name of await namesIn(series, /\.\w{8}\.partial$/))
    await rm(join(folder, name), { force: true });
  const taken = await namesIn(series, /$/);
  const nameOf = (instant: number) => `${prefix}-${timeInName(instant)}.backup`;
  const freeName = (instant: number): string =>
    taken.includes(nameOf(instant)) ? freeName(instant + 1000) : nameOf(instant);
  const file = join(folder, freeName(now));
  await writeWhole(file, leavingRoom(folder, content, signal));
  // The new one stays even if the clock has been set back.
  const older = (await filesOf(series)).filter((each) => each.file !== file);
  const newestToGo = keepMs === undefined ? undefined : join(folder, nameOf(now - keepMs));
  for (const old of older.slice(0, Math.max(0, older.length + 1 - keep)))
    if (newestToGo === undefined || old.file <= newestToGo) await rm(old.file, { force: true });
  return { file, bytes: (await stat(file)).size };
}
