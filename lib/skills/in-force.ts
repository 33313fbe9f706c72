import { rename } from "node:fs/promises";
import type { Scope } from "@/db/scope";
import { findSkillFile, findSkillNamed, findVersion, type VersionRow } from "@/db/stores/skills";
import { AppError } from "@/engine/errors";
import { folderOf, SKILL_TOOLS } from "@/engine/skills/skill";
import { withEntry } from "@/lib/workspace/with-entry";
import { withDraft } from "@/lib/workspace/write-atomically";

/** The approved version of a skill, for the agent. One that is not in force is no different from one that does not exist. */
export async function requireInForce(scope: Scope, name: string): Promise<VersionRow> {
  const skill = await findSkillNamed(scope, name);
  const version = skill?.deprecated ? null : skill?.approvedVersion;
  const row = skill && version ? await findVersion(scope, skill.id, version) : undefined;
  if (!row)
    throw new AppError(
      "not_found",
      `No approved skill has that name. ${SKILL_TOOLS.search} lists those there are.`,
    );
  return row;
}

/** Over whatever was made of an earlier copy. Nothing is run: only the sandbox runs what lies in a workspace. */
export async function copyToWorkspace(
  scope: Scope,
  workspace: string,
  name: string,
  row: VersionRow,
): Promise<string> {
  const target = folderOf(name, row.version);
  for (const { path, sha256 } of row.files) {
    const content = await findSkillFile(scope, row.skillId, sha256);
    if (!content) throw new AppError("not_found", "The skill was deleted meanwhile.");
    const mode = content.toString("latin1", 0, 2) === "#!" ? 0o755 : undefined;
    await withEntry(
      workspace,
      `${target}/${path}`,
      (entry) =>
        withDraft(entry.folder, content, mode, (draft) => rename(draft, entry.folder.at(entry.name))),
      { makeFolders: true },
    );
  }
  return target;
}
