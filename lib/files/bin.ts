import { randomUUID } from "node:crypto";
import { lstat, mkdir, readFile, rename } from "node:fs/promises";
import { DAY_MS } from "@/engine/calendar";
import { AppError, notFound } from "@/engine/errors";
import { FILE_LIMITS } from "@/engine/files/limits";
import { joinPath, nameOf, parentOf } from "@/engine/files/path-words";
import type { BinItem } from "@/engine/files/schemas";
import type { UserRuntime } from "@/lib/runtime/caller";
import { binKey } from "@/lib/storage/layout";
import { codeOf, ignoring } from "@/lib/workspace/file-errors";
import { type Folder, statsAt } from "@/lib/workspace/folder";
import { moveToFreeName } from "@/lib/workspace/move-entry";
import { measureFolder, removeTree } from "@/lib/workspace/whole-tree";
import type { FoundEntry } from "@/lib/workspace/with-entry";
import { createFile } from "@/lib/workspace/write-atomically";
import { auditFiles } from "./file-event";
import { describeEntry } from "./list-folder";
import { atFolder, atName, binOf } from "./paths";

const ID = /^\d+-[\da-f-]{36}$/;
const MAX_LISTED = 500;

/** An item is a folder named by its time and a UUID. It holds the thing itself, and a note of where that was. */
function itemOf(user: UserRuntime, id: string) {
  if (!ID.test(id)) throw notFound("item of the bin");
  const folder = `${binOf(user)}/${id}`;
  return { folder, thing: `${folder}/thing`, note: `${folder}/path` };
}

const timeOf = (id: string) => Number.parseInt(id, 10);

/** Newest first. */
async function idsOf(user: UserRuntime): Promise<string[]> {
  const names = await user.runtime.storage.names(binKey(user.userId));
  return names.filter((name) => ID.test(name)).sort((a, b) => timeOf(b) - timeOf(a));
}

/** The note comes first, so a crash leaves the thing in the workspace or whole in the bin. Returns the item's id. */
export async function moveToBin(user: UserRuntime, entry: FoundEntry): Promise<string> {
  const source = entry.folder.at(entry.name);
  await lstat(source);
  const id = `${user.runtime.clock.now()}-${randomUUID()}`;
  const item = itemOf(user, id);
  try {
    await mkdir(item.folder, { recursive: true, mode: 0o700 });
    await createFile(item.note, Buffer.from(entry.path));
    await rename(source, item.thing);
    return id;
  } catch (error) {
    await removeTree(item.folder);
    if (!["ENOSPC", "EDQUOT", "EXDEV"].includes(codeOf(error) ?? "")) throw error;
    throw new AppError(
      "unavailable",
      "The bin cannot take it: the disk is full, or the bin is on another. You can delete it for good.",
    );
  }
}

export async function binFile(user: UserRuntime, path: string): Promise<{ id: string }> {
  const id = await atName(user, path, (entry) => moveToBin(user, entry));
  await auditFiles(user, "file.binned", [path]);
  return { id };
}

async function readItem(user: UserRuntime, id: string) {
  const item = itemOf(user, id);
  const [stats, path] = await Promise.all([
    statsAt(item.thing),
    readFile(/* turbopackIgnore: true */ item.note, "utf8").catch(ignoring("ENOENT")),
  ]);
  return stats && path ? { ...item, stats, path } : undefined;
}

export async function listBin(user: UserRuntime): Promise<{ items: BinItem[]; total: number }> {
  await user.runtime.storage.refresh(user.userId);
  const ids = await idsOf(user);
  const items: BinItem[] = [];
  for (const id of ids.slice(0, MAX_LISTED)) {
    const item = await readItem(user, id);
    if (!item) continue;
    const { kind, size } = describeEntry(item.path, item.stats);
    const deletedAt = new Date(timeOf(id)).toISOString();
    items.push({
      id,
      path: item.path,
      kind,
      size: kind === "folder" ? await measureFolder(item.thing) : size,
      deletedAt,
    });
  }
  return { items, total: items.length + Math.max(0, ids.length - MAX_LISTED) };
}

/** Puts it back where it was, as `name-2` if that name has been taken since, or at the top if its folder cannot be made. */
export async function restoreFile(user: UserRuntime, id: string): Promise<{ path: string }> {
  await user.runtime.storage.refresh(user.userId);
  const item = await readItem(user, id);
  if (!item) throw notFound("item of the bin");
  const putIn = async (folder: Folder, folderPath: string) =>
    joinPath(folderPath, await moveToFreeName(item.thing, folder, nameOf(item.path)));
  const path = await atFolder(user, parentOf(item.path), putIn, { makeFolders: true }).catch(() =>
    atFolder(user, "", putIn),
  );
  await removeTree(item.folder);
  await auditFiles(user, "file.restored", [path]);
  return { path };
}

/** Deletes one item for good, or all of them. */
export async function emptyBin(user: UserRuntime, id?: string): Promise<void> {
  await user.runtime.storage.refresh(user.userId);
  if (id !== undefined && !(await readItem(user, id))) throw notFound("item of the bin");
  for (const each of id === undefined ? await idsOf(user) : [id]) await removeTree(itemOf(user, each).folder);
  await auditFiles(user, id === undefined ? "bin.emptied" : "file.deleted", []);
}

export async function expireBin(user: UserRuntime, now: number): Promise<void> {
  const expired = (await idsOf(user)).filter((id) => now - timeOf(id) > FILE_LIMITS.binDays * DAY_MS);
  if (expired.length === 0) return;
  const { storage } = user.runtime;
  await storage.saving(async () => {
    await storage.refresh(user.userId);
    for (const id of expired) await removeTree(itemOf(user, id).folder);
  });
}
