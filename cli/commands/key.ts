import type { Command } from "commander";

export function addKeyCommand(program: Command): void {
  program
    .command("key")
    .description("work with the instance key")
    .command("rotate")
    .description("seal every secret and sign every audit chain with a new instance key")
    .action(async () => (await import("@/cli/rotate-key")).rotateInstanceKey());
}
