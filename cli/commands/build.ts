import type { Command } from "commander";
import { ensureBuild } from "@/cli/build";

export function addBuildCommand(program: Command): void {
  program
    .command("build")
    .description("install and build what is out of date, without starting anything")
    .action(() => ensureBuild());
}
