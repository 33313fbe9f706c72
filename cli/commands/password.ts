import type { Command } from "commander";

export function addPasswordCommand(program: Command): void {
  program
    .command("password")
    .description("print a one-time link that sets a new password")
    .argument("[email]", "whose; the owner's if left out")
    .option("--remove-second-factor", "also remove an authenticator app that was lost")
    .action(async (email: string | undefined, options: { removeSecondFactor?: boolean }) =>
      (await import("@/cli/print-reset-link")).printResetLink(email, options),
    );
}
