import type { z } from "zod";
import { readSkills, type VersionRow } from "@/db/stores/skills";
import { AppError } from "@/engine/errors";
import { toSkillBody } from "@/engine/skills/read-skill";
import type { SkillDocument } from "@/engine/skills/skill";
import { withTriggers } from "@/engine/skills/triggers";
import type { AddedSkill, VersionRef } from "@/engine/skills/views";
import type { UserRuntime } from "@/lib/runtime/caller";
import { addVersion } from "./add-version";
import type { newSkill, skillText } from "./schemas";
import { requireVersion } from "./skills";

type SkillText = z.output<typeof skillText>;

/** What `base` has besides the text, such as a licence, carries over. */
export function documentOf(name: string, text: SkillText, base?: VersionRow): SkillDocument {
  const { description, instructions, ...triggers } = text;
  const fields = { ...base?.fields, metadata: withTriggers(base?.fields.metadata ?? {}, triggers) };
  return { name, description, fields, body: toSkillBody(instructions) };
}

export function createSkill(
  user: UserRuntime,
  { name, ...text }: z.output<typeof newSkill>,
): Promise<AddedSkill> {
  return user.change(async (change) => {
    const skills = await readSkills(change);
    if (skills.some((skill) => skill.name === name)) {
      throw new AppError(
        "conflict",
        `You have a skill named ${name} already. Edit it, or choose another name.`,
      );
    }
    const document = documentOf(name, text);
    return addVersion(change, undefined, skills.length, { document, files: [], provenance: "authored" });
  });
}

/** A new version, with the files of the one that it is made from. */
export function reviseSkill(user: UserRuntime, from: VersionRef, text: SkillText): Promise<AddedSkill> {
  return user.change(async (change) => {
    const { skill, row } = await requireVersion(change, from);
    const document = documentOf(skill.name, text, row);
    // Editing a proposal does not make the rest of its words the user's.
    const untrusted = row.untrusted && !row.approvedAt;
    return addVersion(change, skill, 0, { document, files: row.files, provenance: "authored", untrusted });
  });
}
