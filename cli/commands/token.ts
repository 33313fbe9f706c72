import type { Command } from "commander";

export function addTokenCommand(program: Command): void {
  program
    .command("token")
    .description("print a new API token for the owner")
    .option("--name <name>", "what the account page calls it", "a0p token")
    .action(async (options: { name: string }) => (await import("@/cli/print-token")).printToken(options));
}
