import { mkdir, readlink } from "node:fs/promises";
import { codeOf, explainFileError, fileError } from "./file-errors";
import { type Folder, openFolder } from "./folder";
import { namesOf } from "./workspace-path";

const MAX_LINKS = 40;
/** Each level holds a file descriptor. */
export const MAX_DEPTH = 64;

/** A name in an open folder of the workspace. It may not exist yet, and is `.` for the folder itself. */
export interface Entry {
  folder: Folder;
  name: string;
}

/**
 * The one way from a path that a model chose to the disk. It follows links as a command would see them,
 * refuses any step out of the workspace, and puts every failure in words that name no host path.
 */
export async function withEntry<T>(
  workspace: string,
  workspacePath: string,
  use: (entry: Entry) => Promise<T>,
  { makeFolders = false } = {},
): Promise<T> {
  const trail: Folder[] = [];
  try {
    const root = await openFolder(workspace, { follow: true });
    trail.push(root);
    const name = await descend(root, trail, workspacePath, makeFolders);
    return await use({ folder: trail.at(-1) ?? root, name });
  } catch (error) {
    throw explainFileError(error, workspacePath);
  } finally {
    await Promise.all(trail.map((folder) => folder.close()));
  }
}

/** As `withEntry`, for a folder, which is made if it is missing. */
export function inFolder<T>(
  workspace: string,
  folderPath: string,
  use: (folder: Folder) => Promise<T>,
): Promise<T> {
  const enter = async ({ folder: parent, name }: Entry) => {
    await makeFolder(parent.at(name));
    const folder = await openFolder(parent.at(name));
    return use(folder).finally(folder.close);
  };
  return withEntry(workspace, folderPath, enter, { makeFolders: true });
}

/** Opens each folder on the way onto `trail`, and returns the last name. */
async function descend(root: Folder, trail: Folder[], start: string, makeFolders: boolean): Promise<string> {
  const ahead = namesInside(start);
  let links = 0;
  for (let name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === "..") {
      if (trail.length === 1) throw fileError("OUTSIDE");
      await trail.pop()?.close();
      continue;
    }
    const hostPath = (trail.at(-1) ?? root).at(name);
    const target = await readlink(hostPath).catch(() => undefined);
    if (target !== undefined) {
      if (++links > MAX_LINKS) throw fileError("ELOOP");
      ahead.unshift(...namesInside(target));
      if (target.startsWith("/")) await Promise.all(trail.splice(1).map((folder) => folder.close()));
      continue;
    }
    if (ahead.length === 0) return name;
    if (trail.length > MAX_DEPTH) throw fileError("DEEP");
    if (makeFolders && !ahead.includes("..")) await makeFolder(hostPath);
    trail.push(await openFolder(hostPath));
  }
  return ".";
}

function namesInside(workspacePath: string): string[] {
  const names = namesOf(workspacePath);
  if (!names) throw fileError("OUTSIDE");
  return names;
}

async function makeFolder(hostPath: string): Promise<void> {
  await mkdir(hostPath).catch((error: unknown) => {
    if (codeOf(error) !== "EEXIST") throw error;
  });
}
