import { SKILL_LIMITS } from "@/engine/skills/skill";
import type { SkillImport } from "@/engine/skills/views";
import { filesOfForm } from "@/lib/attachments/upload-form";
import type { UserRuntime } from "@/lib/runtime/caller";
import { importSkills } from "./import-skills";
import { foldersIn, type ReceivedFile, tooMuch } from "./sources";

export async function uploadSkills(user: UserRuntime, request: Request): Promise<SkillImport> {
  const { importEntries, importBytes } = SKILL_LIMITS;
  const received: ReceivedFile[] = [];
  let size = 0;
  for await (const { filename, content } of filesOfForm(request, {
    files: importEntries,
    withFolders: true,
  })) {
    const chunks: Uint8Array[] = [];
    for await (const chunk of content instanceof Uint8Array ? [content] : content) {
      size += chunk.length;
      if (size > importBytes) throw tooMuch();
      chunks.push(chunk);
    }
    received.push({ name: filename, content: Buffer.concat(chunks) });
  }
  if (received.length > importEntries) throw tooMuch();
  return importSkills(user, await foldersIn(received));
}
