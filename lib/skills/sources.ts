import path from "node:path";
import { buffer } from "node:stream/consumers";
import { AppError } from "@/engine/errors";
import { findSkillFolders } from "@/engine/skills/folders";
import { SKILL_LIMITS } from "@/engine/skills/skill";
import { containedPath, isClutter } from "@/lib/archive/entry-path";
import { isZip, openZip } from "@/lib/archive/read-zip";
import { formatBytes } from "@/lib/tools/wording";
import type { FoundFolder } from "./import-skills";
import { type SourceFile, shownPath } from "./read-folder";

export interface ReceivedFile {
  /** With its folders, if it is one of a folder's files. */
  name: string;
  content: Buffer;
}

export const tooMuch = () =>
  new AppError(
    "too_large",
    `An import of skills may hold ${SKILL_LIMITS.importEntries.toLocaleString("en")} files and ${formatBytes(SKILL_LIMITS.importBytes)}.`,
  );

const LONGEST_PATH = 1024;

function inMemory(filePath: string, content: Buffer): SourceFile {
  if (filePath.length > LONGEST_PATH) {
    throw new AppError(
      "too_large",
      `A file's path is longer than ${LONGEST_PATH} characters, so nothing was imported.`,
    );
  }
  return { path: filePath, size: content.length, read: async () => content };
}

/** Unpacked whole and first, so that an archive which lies about a size or is damaged is refused as a whole. */
async function unpack(content: Buffer, unpackedBytes: number): Promise<SourceFile[]> {
  const zip = await openZip(content, {
    entries: SKILL_LIMITS.importEntries,
    unpackedBytes: SKILL_LIMITS.importBytes,
  });
  try {
    if (zip.files.reduce((sum, { size }) => sum + size, 0) > unpackedBytes) throw tooMuch();
    const files: SourceFile[] = [];
    for (const file of zip.files) files.push(inMemory(file.path, await buffer(file.read())));
    return files;
  } finally {
    zip.close();
  }
}

/** Some programs send a file under its whole path, which then says nothing of a folder. */
function nameOf({ name }: ReceivedFile, isOnly: boolean): string {
  const contained = containedPath(name);
  if (contained !== undefined) return contained;
  if (isOnly) return path.win32.basename(name);
  throw new AppError(
    "invalid",
    `The upload was refused: ${JSON.stringify(shownPath(name))} leads out of its folder.`,
  );
}

/** Files whose names have folders make one tree. Any other is a zip, or else a SKILL.md whatever it is called. */
export async function foldersIn(received: readonly ReceivedFile[]): Promise<FoundFolder[]> {
  const folders: FoundFolder[] = [];
  const tree: SourceFile[] = [];
  const isOnly = received.length === 1;
  let room: number = SKILL_LIMITS.importBytes;
  for (const file of received) {
    const name = nameOf(file, isOnly);
    const isLoose = !name.includes("/");
    if (isClutter(name)) continue;
    if (isZip(file.content) && (isLoose || isOnly)) {
      const unpacked = await unpack(file.content, room);
      room -= unpacked.reduce((sum, { size }) => sum + size, 0);
      folders.push(...findSkillFolders(unpacked));
    } else if (isLoose || (isOnly && !/\/skill\.md$/i.test(name))) {
      folders.push({ path: "", skillFile: inMemory(name, file.content), others: [], alone: true });
    } else tree.push(inMemory(name, file.content));
  }
  return [...folders, ...findSkillFolders(tree)];
}
