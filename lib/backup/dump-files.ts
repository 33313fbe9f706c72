import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Queries } from "@/db/scope";
import { pageStoredFiles } from "@/db/stores/stored-files";
import { isAppError } from "@/engine/errors";
import type { BlobStore } from "@/lib/storage/blob/blob-store";
import { readContent } from "@/lib/storage/blob/contents";
import { describeFound } from "@/lib/storage/describe-found";
import { binKey, KEYED, placeOfKey, WORKSPACES } from "@/lib/storage/layout";
import { ignoring } from "@/lib/workspace/file-errors";
import { chunksOf } from "@/lib/workspace/folder";
import { AS_FOUND, openFound, type Walked, walkTree } from "@/lib/workspace/walk-tree";
import { inFolder } from "@/lib/workspace/with-entry";
import { isCheckpoint, isPassing, MCP_HOMES } from "./places";
import type { Frame } from "./records";

export type Warn = (warning: string) => void;

/** Up to this size, files go to and from Blob many at a time. */
export const SMALL_BYTES = 1024 * 1024;
export const FILES_AT_ONCE = 32;

const foldersIn = async (folder: string) =>
  ((await readdir(folder, { withFileTypes: true }).catch(ignoring("ENOENT"))) ?? [])
    .filter((entry) => !entry.isFile())
    .map(({ name }) => name);

async function* dumpEntry(root: string, place: string, walked: Walked): AsyncGenerator<Frame> {
  const entry = await describeFound(root, place, walked);
  if (!entry) return;
  const file = entry.kind === "file" ? await openFound(root, walked.path) : undefined;
  try {
    // It may have been replaced since it was found. One that goes on growing is taken as far as it is now.
    const size = file ? (await file.stat()).size : 0;
    yield { type: "entry", ...entry, size };
    if (file) yield* chunksOf(file, size);
  } finally {
    await file?.close();
  }
}

/** Follows no link, since a command may be at work in it. */
async function* dumpTree(dataDir: string, place: string, warn: Warn): AsyncGenerator<Frame> {
  const root = join(dataDir, place);
  const isWanted = (path: string) => !isPassing(`${place}/${path}`) && !isCheckpoint(`${place}/${path}`);
  const onMissed = (path: string) => warn(`${place}/${path} could not be read, and is left out.`);
  async function checkNames(path: string) {
    const names = await inFolder(root, path, (folder) => readdir(folder.at(""), "buffer"), AS_FOUND).catch(
      () => [],
    );
    for (const name of names) if (!Buffer.from(`${name}`).equals(name)) onMissed(join(path, `${name}`));
  }
  await checkNames("");
  for await (const walked of walkTree(root, "", { enters: ({ path }) => isWanted(path), onMissed })) {
    if (!isWanted(walked.path)) continue;
    if (walked.stats.isDirectory()) await checkNames(walked.path);
    try {
      yield* dumpEntry(root, place, walked);
    } catch (error) {
      // Only finding and opening it fail in this way. What was deleted meanwhile is no loss.
      if (!isAppError(error) || error.code === "internal") throw error;
      if (error.code !== "not_found") onMissed(walked.path);
    }
  }
}

export async function* dumpFolder(dataDir: string, userIds: string[], warn: Warn): AsyncGenerator<Frame> {
  const below = async (top: string) => (await foldersIn(join(dataDir, top))).map((name) => `${top}/${name}`);
  const bins = placeOfKey(binKey("")).slice(0, -1);
  // Each user's tree is walked from its own top, so that it may be as deep as anywhere else.
  const trees = [...(await below(WORKSPACES)), ...(await below(bins))];
  const places = [
    ...trees.filter((place) => userIds.includes(place.slice(place.lastIndexOf("/") + 1))),
    ...(await below(KEYED)).filter((place) => place !== bins),
    ...(await below(MCP_HOMES)),
  ];
  for (const place of places) yield* dumpTree(dataDir, place, warn);
}

/** `db` is the snapshot. Content is never written again, and outlives its row by hours. */
export async function* dumpBlob(db: Queries, blobs: BlobStore): AsyncGenerator<Frame> {
  for (let after = ""; ; ) {
    const files = await pageStoredFiles(db, after, FILES_AT_ONCE);
    if (files.length === 0) return;
    const small = await Promise.all(
      files.map((file) => (file.size <= SMALL_BYTES ? buffer(readContent(blobs, file)) : undefined)),
    );
    for (const [index, file] of files.entries()) {
      const { sha256: _hash, blob: _blob, ...entry } = file;
      yield { type: "entry", ...entry };
      const content = small[index];
      if (file.kind === "file") yield* content ? [content] : readContent(blobs, file);
      after = file.path;
    }
  }
}
