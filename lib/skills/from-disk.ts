import { lstat, readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/engine/errors";
import { findSkillFolders, isToolFolder } from "@/engine/skills/folders";
import { SKILL_LIMITS } from "@/engine/skills/skill";
import { isClutter } from "@/lib/archive/entry-path";
import { codeOf } from "@/lib/workspace/file-errors";
import type { FoundFolder } from "./import-skills";
import type { SourceFile } from "./read-folder";
import { foldersIn, tooMuch } from "./sources";

function unreadable(name: string, error: unknown): AppError {
  const why = codeOf(error) === "ENOENT" ? "does not exist" : `cannot be read (${codeOf(error)})`;
  return new AppError("invalid", `${name} ${why}.`);
}

const orRefuse = <T>(name: string, reading: Promise<T>) =>
  reading.catch((error: unknown) => Promise.reject(unreadable(name, error)));

/** A link is never followed, since a downloaded skill could hold one to the user's keys. */
async function walk(
  onDisk: string,
  shown: string,
  found: { files: SourceFile[]; links: string[] },
): Promise<void> {
  for (const name of await orRefuse(onDisk, readdir(onDisk))) {
    if (isToolFolder(name) || isClutter(name)) continue;
    const [inner, innerShown] = [path.join(onDisk, name), path.posix.join(shown, name)];
    const stats = await orRefuse(inner, lstat(inner));
    if (stats.isDirectory()) await walk(inner, innerShown, found);
    else if (!stats.isFile()) found.links.push(innerShown);
    else
      found.files.push({
        path: innerShown,
        size: stats.size,
        read: () => orRefuse(innerShown, readFile(inner)),
      });
    if (found.files.length > SKILL_LIMITS.importEntries) throw tooMuch();
  }
}

/** The skills at a path on this machine, and the links that were passed over. It is for the command line alone. */
export async function foldersOnDisk(given: string): Promise<{ folders: FoundFolder[]; links: string[] }> {
  const stats = await orRefuse(given, stat(given));
  const name = path.basename(path.resolve(given));
  if (!stats.isDirectory()) {
    if (stats.size > SKILL_LIMITS.importBytes) throw tooMuch();
    return {
      folders: await foldersIn([{ name, content: await orRefuse(given, readFile(given)) }]),
      links: [],
    };
  }
  const found: { files: SourceFile[]; links: string[] } = { files: [], links: [] };
  await walk(given, name, found);
  const folders = findSkillFolders(found.files);
  const files = folders.flatMap(({ skillFile, others }) => [skillFile, ...others.map(({ file }) => file)]);
  if (files.reduce((sum, { size }) => sum + size, 0) > SKILL_LIMITS.importBytes) throw tooMuch();
  return { folders, links: found.links };
}
