import { readdir, stat } from "node:fs/promises";
import path from "node:path";
import { AppError, messageOf } from "@/engine/errors";
import { isClutter } from "@/lib/archive/entry-path";
import { isJsonName, isToolOutput } from "@/lib/import/reading/file-names";

const mayHoldHistory = (file: string) =>
  (isJsonName(file) || /\.(?:zip|txt)$/i.test(file)) && !isToolOutput(file);

export interface FoundFile {
  path: string;
  /** It was not named itself, so it may be anything. */
  inFolder: boolean;
}

async function filesBelow(folder: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const below = path.join(folder, entry.name);
    if (isClutter(entry.name) || entry.name === "node_modules" || entry.name === ".git") continue;
    if (entry.isDirectory()) found.push(...(await filesBelow(below)));
    else if (entry.isFile() && mayHoldHistory(below)) found.push(below);
  }
  return found.sort();
}

/** Throws if any path cannot be read, so that a typing mistake shows before anything is sent. */
export async function findFiles(paths: readonly string[]): Promise<FoundFile[]> {
  const found: FoundFile[] = [];
  for (const named of paths) {
    try {
      const inFolder = (await stat(named)).isDirectory();
      for (const each of inFolder ? await filesBelow(named) : [named]) found.push({ path: each, inFolder });
    } catch (error) {
      const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
      throw new AppError(
        "invalid",
        `${named} ${isMissing ? "does not exist" : `cannot be read: ${messageOf(error)}`}.`,
      );
    }
  }
  return found;
}
