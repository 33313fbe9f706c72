import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import {
  findVersion,
  insertSkill,
  insertSkillFile,
  insertVersion,
  type StoredSkill,
  updateSkill,
  type VersionRow,
} from "@/db/stores/skills";
import { canonicalJson } from "@/engine/audit/chain";
import { AppError } from "@/engine/errors";
import { type BundledFile, SKILL_LIMITS, type SkillDocument, statusOf } from "@/engine/skills/skill";
import type { AddedSkill } from "@/engine/skills/views";
import { sha256 } from "@/lib/secrets/digest";
import { restamp } from "./catalogue";

export interface NewVersion
  extends Pick<VersionRow, "provenance">,
    Partial<Pick<VersionRow, "source" | "warnings" | "conversationId" | "answerId" | "untrusted">> {
  document: SkillDocument;
  files: (BundledFile & { content?: Buffer })[];
}

/** The files of a skill's newest version, for a new one that changes only the text. */
export async function newestFiles(change: Change, skill: StoredSkill | undefined): Promise<BundledFile[]> {
  const newest = skill?.versions.at(-1);
  return (newest && (await findVersion(change, newest.skillId, newest.version))?.files) ?? [];
}

function requireRoom(skill: StoredSkill | undefined, count: number): void {
  const { perUser, versions } = SKILL_LIMITS;
  if (!skill && count >= perUser)
    throw new AppError("invalid", `You can have ${perUser} skills. Delete one first.`);
  if (skill && skill.versions.length >= versions) {
    throw new AppError("invalid", `A skill can have ${versions} versions. Delete an old one first.`);
  }
}

/**
 * The one way in for a skill's text, whoever wrote it. It is stored as pending, and what is in force stays so.
 * A refusal comes before any write. `count` is how many skills the user has.
 */
export function addVersion(
  change: Change,
  skill: StoredSkill | undefined,
  count: number,
  given: NewVersion,
): AddedSkill {
  const { document, files: withContent, warnings = [], ...origin } = given;
  const { name, ...text } = document;
  const files = withContent.map(({ path, size, sha256 }) => ({ path, size, sha256 }));
  const digest = sha256(canonicalJson({ ...document, files }));
  const id = skill?.id ?? randomUUID();
  const told = {
    id,
    name,
    description: text.description,
    status: skill ? statusOf(skill) : "pending",
    warnings,
  } as const;
  const same = skill?.versions.find((each) => each.digest === digest);
  if (same) return { ...told, version: same.version, result: "unchanged" };

  requireRoom(skill, count);
  const version = (skill?.lastVersion ?? 0) + 1;
  if (skill) updateSkill(change, id, { lastVersion: version });
  else insertSkill(change, { id, name, lastVersion: version });
  insertVersion(change, { skillId: id, version, ...text, files, digest, warnings, ...origin });
  for (const { sha256, content } of withContent) {
    if (content) insertSkillFile(change, { skillId: id, sha256, content });
  }
  if (!skill) restamp(change);
  change.audit({
    type: "decision",
    action: "skill.added",
    actor: origin.provenance === "drawn" ? "agent" : "user",
    conversationId: origin.conversationId ?? undefined,
    refs: [id],
    facts: { version, provenance: origin.provenance },
    content: { name },
  });
  return { ...told, version, result: skill ? "new_version" : "added" };
}
