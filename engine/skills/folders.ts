import { parentOf } from "@/engine/files/path-words";
import { SKILL_FILE } from "./skill";

/** What tools keep beside skills: repositories, packages, caches, and Hermes's downloads and retired skills. */
const TOOL_FOLDERS = new Set([
  ".git",
  "node_modules",
  "__pycache__",
  ".venv",
  ".hub",
  ".archive",
  "__MACOSX",
]);

export const isToolFolder = (name: string) => TOOL_FOLDERS.has(name);

export interface SkillFolder<File> {
  /** "" for the top. */
  path: string;
  skillFile: File;
  /** With their paths from the skill's own folder. */
  others: { path: string; file: File }[];
}

const isSkillFile = (path: string) => path.split("/").at(-1)?.toLowerCase() === SKILL_FILE.toLowerCase();

/** Finds the skills in a tree, at any depth. A file belongs to the nearest SKILL.md above it, or to none. */
export function findSkillFolders<File extends { path: string }>(tree: readonly File[]): SkillFolder<File>[] {
  const files = tree
    .filter(({ path }) => !path.split("/").some(isToolFolder))
    .sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  const folders = new Map<string, SkillFolder<File>>();
  for (const file of files) {
    const path = parentOf(file.path);
    if (isSkillFile(file.path) && !folders.has(path))
      folders.set(path, { path, skillFile: file, others: [] });
  }
  for (const file of files) {
    let above = parentOf(file.path);
    while (above && !folders.has(above)) above = parentOf(above);
    const folder = folders.get(above);
    if (folder && folder.skillFile !== file)
      folder.others.push({ path: above ? file.path.slice(above.length + 1) : file.path, file });
  }
  return [...folders.values()];
}
