import { setImmediate } from "node:timers/promises";
import { readSkills } from "@/db/stores/skills";
import { AppError, isAppError } from "@/engine/errors";
import type { SkillFolder } from "@/engine/skills/folders";
import { SKILL_LIMITS } from "@/engine/skills/skill";
import type { SkillImport } from "@/engine/skills/views";
import type { UserRuntime } from "@/lib/runtime/caller";
import { addVersion, type NewVersion, newestFiles } from "./add-version";
import { readFolder, type SourceFile, shownPath } from "./read-folder";

export interface FoundFolder extends SkillFolder<SourceFile> {
  /** A SKILL.md that came without its folder says nothing of the skill's files, so they stay. */
  alone?: boolean;
}

/** Runs one skill's step. A refusal is that skill's alone. */
async function orFail(failed: SkillImport["failed"], path: string, step: () => Promise<void>): Promise<void> {
  try {
    await step();
  } catch (error) {
    if (!isAppError(error)) throw error;
    failed.push({ path: shownPath(path), reason: error.message });
  }
}

function refusalOf(failed: SkillImport["failed"]): AppError {
  const [first] = failed;
  if (!first) return new AppError("invalid", "There is no SKILL.md in it, so nothing was imported.");
  const others = failed.length > 1 ? ` ${failed.length - 1} more failed too.` : "";
  return new AppError("invalid", `${first.path || "The file"} was not imported. ${first.reason}${others}`);
}

/** Reads everything, and then stores it in one commit. It fails as a whole only if no skill could be taken. */
export async function importSkills(user: UserRuntime, folders: readonly FoundFolder[]): Promise<SkillImport> {
  if (folders.length > SKILL_LIMITS.perUser) {
    throw new AppError(
      "too_large",
      `It holds ${folders.length} skills, and you can have ${SKILL_LIMITS.perUser}.`,
    );
  }
  const failed: SkillImport["failed"] = [];
  const read = new Map<string, NewVersion & Pick<FoundFolder, "alone">>();
  for (const folder of folders) {
    // Other people's turns go on between skills.
    await setImmediate();
    await orFail(failed, folder.skillFile.path, async () => {
      const found = await readFolder(folder);
      const { name } = found.document;
      const twin = read.get(name);
      if (twin)
        throw new AppError(
          "conflict",
          `Its name, ${name}, is also that of ${twin.source}, which came first.`,
        );
      read.set(name, { ...found, alone: folder.alone });
    });
  }

  const skills: SkillImport["skills"] = [];
  await user.change(async (change) => {
    const stored = new Map((await readSkills(change)).map((skill) => [skill.name, skill]));
    let count = stored.size;
    for (const [name, { alone, ...found }] of read) {
      const skill = stored.get(name);
      await orFail(failed, found.source ?? name, async () => {
        const files = alone ? await newestFiles(change, skill) : found.files;
        skills.push(addVersion(change, skill, count, { ...found, files }));
        if (!skill) count++;
      });
    }
  });
  if (skills.length === 0) throw refusalOf(failed);
  return { skills, failed };
}
