import type { Command } from "commander";

const PASSPHRASE = [
  "--passphrase-file <file>",
  "a file whose first line is the passphrase; without one, it is asked for",
] as const;

export function addBackupCommands(program: Command): void {
  program
    .command("backup")
    .description(
      "write the database, the files and the instance key to one encrypted file; a0p may be running",
    )
    .argument("[file]", "where to write it; by default a0p-<time>.backup")
    .option(...PASSPHRASE)
    .action(async (file, options) => (await import("@/cli/backup/back-up")).backUp(file, options));

  program
    .command("restore")
    .description("load a backup into an empty a0p: a new data folder, or DATABASE_URL with a folder or Blob")
    .argument("<file>", "what `a0p backup` wrote")
    .option(...PASSPHRASE)
    .action(async (file, options) => (await import("@/cli/backup/restore")).restore(file, options));
}
