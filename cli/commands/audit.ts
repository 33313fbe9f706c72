import type { Command } from "commander";

export function addAuditCommand(program: Command): void {
  program
    .command("audit")
    .description("work with the audit chains")
    .command("verify")
    .description("check every user's chain, or one exported file; the exit code is 1 if any is invalid")
    .argument(
      "[file]",
      "a bundle from “Why did it do that?” or an exported chain; it needs no server or database",
    )
    .option("--key <key>", "the key that must have signed the bundle: its fingerprint, or a PEM file")
    .action(async (file: string | undefined, options: { key?: string }, command: Command) => {
      if (file !== undefined) return (await import("@/cli/verify-bundle")).verifyBundleFile(file, options);
      if (options.key !== undefined) command.error("error: --key needs a bundle to check");
      return (await import("@/cli/verify-chains")).verifyChains();
    });
}
