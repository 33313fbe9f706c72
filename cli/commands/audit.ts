import type { Command } from "commander";

export function addAuditCommand(program: Command): void {
  program
    .command("audit")
    .description("work with the audit chains")
    .command("verify")
    .description("check every user's chain; the exit code is 1 if any is invalid")
    .action(async () => (await import("@/cli/verify-chains")).verifyChains());
}
