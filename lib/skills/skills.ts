import type { Scope } from "@/db/scope";
import { findSkill, findVersion, readSkills, type StoredSkill, type VersionHead } from "@/db/stores/skills";
import { notFound } from "@/engine/errors";
import { statusOf } from "@/engine/skills/skill";
import type { SkillView, SkillWithVersions, VersionRef, VersionView } from "@/engine/skills/views";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";

export async function requireSkill(scope: Scope, id: string): Promise<StoredSkill> {
  const skill = await findSkill(scope, id);
  if (!skill) throw notFound("skill");
  return skill;
}

export async function requireVersion(scope: Scope, { id, version }: VersionRef) {
  const [skill, row] = await Promise.all([requireSkill(scope, id), findVersion(scope, id, version)]);
  if (!row) throw notFound("version");
  return { skill, row };
}

/** The approved version, or else the newest. Every skill has one. */
export const currentOf = ({ versions, approvedVersion }: StoredSkill) =>
  (versions.find(({ version }) => version === approvedVersion) ?? versions.at(-1)) as VersionHead;

export const pendingOf = ({ versions }: StoredSkill) =>
  versions.slice(-1).find(({ approvedAt }) => !approvedAt);

export function viewOfHead(head: VersionHead): VersionView {
  const { version, provenance, source, conversationId, untrusted, approvedAt, createdAt } = head;
  const times = { approvedAt: approvedAt?.toISOString() ?? null, createdAt: createdAt.toISOString() };
  return { version, provenance, source, conversationId, untrusted, ...times };
}

function viewOf(skill: StoredSkill): SkillView {
  const { id, name, approvedVersion, uses, lastUsedAt } = skill;
  const { description, provenance } = currentOf(skill);
  const pendingVersion = pendingOf(skill)?.version ?? null;
  return {
    id,
    name,
    description,
    status: statusOf(skill),
    provenance,
    approvedVersion,
    pendingVersion,
    uses,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

export async function listSkills(user: UserRuntime): Promise<SkillView[]> {
  await catchUp(user);
  return (await readSkills(user)).map(viewOf);
}

export async function getSkill(user: UserRuntime, id: string): Promise<SkillWithVersions> {
  await catchUp(user);
  const skill = await requireSkill(user, id);
  return { ...viewOf(skill), versions: skill.versions.map(viewOfHead) };
}
