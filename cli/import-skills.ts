import { describeImport } from "@/engine/skills/describe-import";
import type { AddedSkill } from "@/engine/skills/views";
import { foldersOnDisk } from "@/lib/skills/from-disk";
import { importSkills } from "@/lib/skills/import-skills";
import { safeLine } from "./chat/safe-text";
import { withOwner } from "./with-owner";

const RESULTS: Record<AddedSkill["result"], string> = {
  added: "added",
  new_version: "new version",
  unchanged: "unchanged",
};

export async function importSkillsFrom(path: string): Promise<void> {
  const { folders, links } = await foldersOnDisk(path);
  for (const link of links) console.error(safeLine(`${link} is a link, and was not followed.`));
  await withOwner(async (owner) => {
    const { skills, failed } = await importSkills(owner, folders);
    for (const { name, result, warnings } of skills) {
      console.log(`${name}: ${RESULTS[result]}`);
      for (const warning of result === "unchanged" ? [] : warnings) console.log(`  ${safeLine(warning)}`);
    }
    for (const { path, reason } of failed) console.error(safeLine(`${path} was not imported. ${reason}`));
    console.log(`\n${describeImport(skills)} See Account → Skills.`);
    if (failed.length > 0) process.exitCode = 1;
  });
}
