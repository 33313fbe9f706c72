import path from "node:path";
import { AppError } from "@/engine/errors";
import type { SkillFolder } from "@/engine/skills/folders";
import { readSkill } from "@/engine/skills/read-skill";
import { SKILL_LIMITS } from "@/engine/skills/skill";
import { cleanText } from "@/engine/text/clean-text";
import { clipLine } from "@/engine/text/clip";
import { sha256 } from "@/lib/secrets/digest";
import { formatBytes } from "@/lib/tools/wording";
import type { NewVersion } from "./add-version";
import { decodeText } from "./decode-text";

/** A file of an import, wherever it comes from. */
export interface SourceFile {
  path: string;
  size: number;
  read(): Promise<Buffer>;
}

const isHidden = (filePath: string) => filePath.split("/").some((name) => name.startsWith("."));
const quoted = (filePath: string) => JSON.stringify(clipLine(cleanText(filePath), 80));

function checkFiles(skillFile: SourceFile, others: SkillFolder<SourceFile>["others"]): void {
  const { files, skillBytes, pathChars } = SKILL_LIMITS;
  if (others.length > files) throw new AppError("too_large", `A skill may have ${files} files.`);
  if (others.reduce((sum, { file }) => sum + file.size, skillFile.size) > skillBytes) {
    throw new AppError("too_large", `A skill may hold ${formatBytes(skillBytes)}.`);
  }
  // Two files under one name would let the one that is read differ from the one that is run.
  const taken = new Set(["skill.md"]);
  for (const { path: name } of others) {
    if (name.length > pathChars || /[\p{Cc}\p{Cf}\p{Cs}]/u.test(name)) {
      throw new AppError("invalid", `The file name ${quoted(name)} is too long or holds hidden characters.`);
    }
    const key = name.normalize().toLowerCase();
    if (taken.has(key)) throw new AppError("invalid", `It has two files named ${quoted(name)}.`);
    taken.add(key);
  }
}

/** One skill of an import, with the bytes of its files. */
export async function readFolder(folder: SkillFolder<SourceFile>): Promise<NewVersion> {
  // Such as `.env`, which holds the keys of whoever used the skill last.
  const hidden = folder.others.filter((other) => isHidden(other.path));
  const others = folder.others.filter((other) => !isHidden(other.path));
  checkFiles(folder.skillFile, others);
  const text = await decodeText(await folder.skillFile.read());
  if (text === undefined) throw new AppError("invalid", "It is neither a SKILL.md nor a zip.");
  const { document, warnings } = await readSkill(text, path.posix.basename(folder.path) || undefined);
  if (hidden.length > 0) {
    warnings.push(
      `Hidden files are left out: ${clipLine(hidden.map((each) => quoted(each.path)).join(", "), 200)}.`,
    );
  }
  const files: NewVersion["files"] = [];
  for (const other of others) {
    const content = await other.file.read();
    files.push({ path: other.path, size: content.length, sha256: sha256(content), content });
  }
  return { document, files, warnings, provenance: "imported", source: shownPath(folder.skillFile.path) };
}

/** Fit for a page, a terminal and the database. */
export const shownPath = (filePath: string) =>
  clipLine(filePath.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, "\ufffd"), 300);
