import type { Scope } from "@/db/scope";
import { findSkillFile, findVersion, type StoredSkill, type VersionRow } from "@/db/stores/skills";
import { notFound } from "@/engine/errors";
import { compareFiles, compareTexts, type TextChange } from "@/engine/skills/compare";
import { triggersOf } from "@/engine/skills/triggers";
import type { VersionRef, VersionReview } from "@/engine/skills/views";
import { writeSkill } from "@/engine/skills/write-skill";
import { decodeText } from "./decode-text";
import { requireVersion, viewOfHead } from "./skills";

/** More would freeze a phone. Such a file is downloaded instead. */
const SHOWN_BYTES = 256 * 1024;

/** What approving it would replace; for the approved version itself, the one before. */
async function baseOf(scope: Scope, skill: StoredSkill, { version }: VersionRow) {
  const before = skill.versions.findLast((each) => each.version < version)?.version;
  const base = skill.approvedVersion === version ? before : (skill.approvedVersion ?? before);
  return base === undefined ? undefined : findVersion(scope, skill.id, base);
}

/** All that a user has to see before approving a version. */
export async function reviewVersion(scope: Scope, ref: VersionRef): Promise<VersionReview> {
  const { skill, row } = await requireVersion(scope, ref);
  const base = await baseOf(scope, skill, row);
  const text = await writeSkill({ ...row, name: skill.name });
  return {
    ...viewOfHead(row),
    description: row.description,
    instructions: row.body,
    text,
    triggers: triggersOf(row.fields.metadata),
    warnings: row.warnings,
    comparedWith: base?.version ?? null,
    changes: await compareTexts(base ? await writeSkill({ ...base, name: skill.name }) : text, text),
    files: compareFiles((base ?? row).files, row.files),
  };
}

async function contentOf(scope: Scope, row: VersionRow | undefined, path: string) {
  const file = row?.files.find((each) => each.path === path);
  return row && file && findSkillFile(scope, row.skillId, file.sha256);
}

export async function readSkillFile(scope: Scope, ref: VersionRef, path: string): Promise<Buffer> {
  const content = await contentOf(scope, (await requireVersion(scope, ref)).row, path);
  if (!content) throw notFound("file");
  return content;
}

async function shownText(content: Buffer | undefined): Promise<string | undefined> {
  const text = content && content.length <= SHOWN_BYTES ? await decodeText(content) : undefined;
  return text?.replaceAll("\r\n", "\n");
}

/** A file's whole text with what has changed in it, or null if it is not text or too long to show. */
export async function reviewFile(scope: Scope, ref: VersionRef, path: string): Promise<TextChange[] | null> {
  const { skill, row } = await requireVersion(scope, ref);
  const text = await shownText(await readSkillFile(scope, ref, path));
  if (text === undefined) return null;
  const before = await shownText(await contentOf(scope, await baseOf(scope, skill, row), path));
  return compareTexts(before ?? text, text);
}
