import type { Scope } from "@/db/scope";
import { findSkillFile, findVersion, readSkills, type VersionRow } from "@/db/stores/skills";
import { SKILL_FILE } from "@/engine/skills/skill";
import type { VersionRef } from "@/engine/skills/views";
import { writeSkill } from "@/engine/skills/write-skill";
import { type FileToZip, zipDownload } from "@/lib/archive/write-zip";
import { readSkillFile } from "./review";
import { currentOf, requireSkill, requireVersion } from "./skills";

async function* filesOfVersion(scope: Scope, name: string, row: VersionRow): AsyncGenerator<FileToZip> {
  yield { path: `${name}/${SKILL_FILE}`, content: await writeSkill({ ...row, name }) };
  for (const { path, sha256 } of row.files) {
    const content = await findSkillFile(scope, row.skillId, sha256);
    if (content) yield { path: `${name}/${path}`, content };
  }
}

export async function* filesOfAll(scope: Scope): AsyncGenerator<FileToZip> {
  for (const skill of await readSkills(scope)) {
    const row = await findVersion(scope, skill.id, currentOf(skill).version);
    if (row) yield* filesOfVersion(scope, skill.name, row);
  }
}

/** A folder for each skill, with its approved version or else its newest. */
export const downloadSkills = (scope: Scope) => zipDownload("a0p-skills.zip", filesOfAll(scope));

export async function downloadSkill(scope: Scope, id: string, version?: number): Promise<Response> {
  const ref = { id, version: version ?? currentOf(await requireSkill(scope, id)).version };
  const { skill, row } = await requireVersion(scope, ref);
  const name = /^[a-z\d-]+$/.test(skill.name) ? skill.name : "skill";
  return zipDownload(`${name}.zip`, filesOfVersion(scope, skill.name, row));
}

/** Only ever to be saved: a stranger's page or picture must not open at a0p's address. */
export async function downloadSkillFile(scope: Scope, ref: VersionRef, path: string): Promise<Response> {
  const content = await readSkillFile(scope, ref, path);
  const name = path.replace(/^.*\//, "").replace(/[^\w.-]/g, "_");
  return new Response(new Uint8Array(content), {
    headers: {
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="${name}"`,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}
