import { failureOf, UNREACHABLE } from "@/components/browser/failure";
import type { ActionResult } from "@/engine/errors";
import { findSkillFolders } from "@/engine/skills/folders";
import type { SkillImport } from "@/engine/skills/views";

/** Of a folder only the skills leave the device, since the one that was picked may be a whole home for an agent. */
function toSend(files: File[]) {
  const named = files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));
  if (!files.some((file) => file.webkitRelativePath)) return named;
  return findSkillFolders(named).flatMap(({ skillFile, others }) => [
    skillFile,
    ...others.map(({ file }) => file),
  ]);
}

export async function sendSkills(files: File[]): Promise<ActionResult<SkillImport>> {
  const body = new FormData();
  for (const { path, file } of toSend(files)) body.append("file", file, path);
  if (!body.has("file"))
    return { ok: false, error: { code: "invalid", message: "There is no SKILL.md in that folder." } };
  try {
    const response = await fetch("/api/skills/import", { method: "POST", body });
    if (response.ok) return { ok: true, data: await response.json() };
    return { ok: false, error: failureOf(response.status, await response.text()) };
  } catch {
    return { ok: false, error: UNREACHABLE };
  }
}
