import type { Command } from "commander";
import { loadEnvFile } from "@/cli/env-file";
import { runUntilStopped } from "@/cli/lifetime";
import { serve } from "@/cli/serve";
import { readSettings } from "@/cli/settings";

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("build if need be, start the database, and serve a0p until Ctrl-C")
    .option("--dev", "serve from the sources, with live reload")
    .action(async ({ dev }: { dev?: boolean }) => {
      loadEnvFile(process.env);
      await runUntilStopped((lifetime) => serve({ ...readSettings(process.env), dev }, lifetime));
    });
}
