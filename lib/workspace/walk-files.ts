import type { Dirent } from "node:fs";
import { lstat, opendir } from "node:fs/promises";
import { type Folder, openFolder } from "./folder";
import { type Entry, MAX_DEPTH } from "./with-entry";

export const MAX_FOLDER_ENTRIES = 20_000;
export const SKIPPED_FOLDERS = [".git", "node_modules", ".venv", "__pycache__"];

/** Up to `MAX_FOLDER_ENTRIES` entries, by name. */
export async function entriesOf(folder: Folder): Promise<Dirent[]> {
  const entries: Dirent[] = [];
  for await (const entry of await opendir(folder.at("."), { bufferSize: 256 })) {
    if (entries.push(entry) === MAX_FOLDER_ENTRIES) break;
  }
  return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The file at `start`, or every file below it. Links are not followed; `onMissed` hears of what was left out. */
export async function* walkFiles(
  start: Entry,
  path: string,
  onMissed: () => void,
  depth = 0,
): AsyncGenerator<Entry & { path: string }> {
  const hostPath = start.folder.at(start.name);
  if (depth === 0 && !(await lstat(hostPath)).isDirectory()) return yield { ...start, path };
  const folder = depth < MAX_DEPTH ? await openFolder(hostPath).catch(() => undefined) : undefined;
  if (!folder) return onMissed();
  try {
    const entries = await entriesOf(folder).catch(() => undefined);
    if (!entries || entries.length === MAX_FOLDER_ENTRIES) onMissed();
    for (const entry of entries ?? []) {
      const child = { folder, name: entry.name, path: `${path}/${entry.name}` };
      if (entry.isFile()) yield child;
      else if (entry.isDirectory() && !SKIPPED_FOLDERS.includes(entry.name)) {
        yield* walkFiles(child, child.path, onMissed, depth + 1);
      }
    }
  } finally {
    await folder.close();
  }
}
