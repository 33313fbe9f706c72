import path from "node:path";
import { isAppError } from "@/engine/errors";
import { atFolder, atPath } from "@/lib/files/paths";
import { readText } from "@/lib/files/text-files";
import type { UserRuntime } from "@/lib/runtime/caller";
import { statsAt } from "@/lib/workspace/folder";
import { namesOf } from "@/lib/workspace/workspace-path";

const { join, dirname } = path.posix;

export const WHOLE_WORKSPACE = ".";

/** For `.catch`: what a path's own trouble becomes. A fault stays one. */
export const orElse =
  <T>(value: T) =>
  (error: unknown): T => {
    if (!isAppError(error)) throw error;
    return value;
  };

export const exists = (user: UserRuntime, filePath: string) =>
  atPath(user, filePath, ({ folder, name }) => statsAt(folder.at(name))).then(Boolean, orElse(false));

/** The folder's own path, through no link. */
export const requireRepo = (user: UserRuntime, folder: string) =>
  atFolder(user, folder, async (_, found) => found || WHOLE_WORKSPACE);

/** The git repository that a folder lies in, or else the folder itself. */
export async function findRepo(user: UserRuntime, folder: string): Promise<string> {
  const start = await requireRepo(user, folder);
  for (let at = start; ; at = dirname(at)) {
    if (await exists(user, join(/* turbopackIgnore: true */ at, ".git"))) return at;
    if (at === WHOLE_WORKSPACE) return start;
  }
}

/** Read as text, since git never runs outside the sandbox. */
export async function readBranch(user: UserRuntime, repo: string): Promise<string | undefined> {
  const head = await readText(user, join(repo, ".git/HEAD")).catch(orElse(undefined));
  return /^ref: refs\/heads\/([^\s\p{Cc}]{1,200})/u.exec(head?.content ?? "")?.[1];
}

export function liesIn(folder: string, filePath: string): boolean {
  if (folder === WHOLE_WORKSPACE) return !/^(\/|\.\.(\/|$))/.test(filePath);
  return filePath === folder || filePath.startsWith(`${folder}/`);
}

/** Models name a file from the repository's top or from the workspace's. This gives the latter. */
export async function locate(user: UserRuntime, repo: string, written: string): Promise<string> {
  const names = namesOf(written);
  if (!names) return written;
  const fromTop = join(...names);
  if (written.startsWith("/")) return fromTop;
  const fromRepo = join(repo, fromTop);
  return liesIn(repo, fromTop) &&
    (fromTop === repo || (await exists(user, fromTop)) || !(await exists(user, fromRepo)))
    ? fromTop
    : fromRepo;
}
