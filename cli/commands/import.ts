import type { Command } from "commander";

const AFTER_HELP = `
A folder is searched for .zip, .json, .jsonl, .ndjson and .txt files; those in no known format are passed over.
Exit codes: 0 all was imported or was there already, 1 something failed, 2 wrong usage, 130 cancelled.`;

export function addImportCommand(program: Command): void {
  program
    .command("import")
    .description("import conversations into a running a0p")
    .argument("<path...>", "exports, transcripts, or folders of them")
    .option("--url <url>", "another server than the one on this machine (or A0P_URL)")
    .option("--token <token>", "an API token for it (or A0P_TOKEN)")
    .addHelpText("after", AFTER_HELP)
    .action(async (paths: string[], options: { url?: string; token?: string }) => {
      process.exitCode = await (await import("@/cli/import/run-import")).runImport(paths, options);
    });
}
