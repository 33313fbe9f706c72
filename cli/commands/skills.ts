import type { Command } from "commander";

export function addSkillsCommand(program: Command): void {
  program
    .command("skills")
    .description("work with the owner's skills")
    .command("import")
    .description("import skills, to be approved under Account → Skills; the exit code is 1 if any fails")
    .argument("<path>", "a SKILL.md, a zip, or a folder of skills, such as OpenClaw's or Hermes's")
    .action(async (path: string) => (await import("@/cli/import-skills")).importSkillsFrom(path));
}
