import type { Command } from "commander";
import { isCheckout } from "@/cli/bootstrap/sources";
import { loadEnvFile } from "@/cli/env-file";
import { runUntilStopped } from "@/cli/lifetime";
import { ROOT } from "@/cli/root";
import { serve } from "@/cli/serve";
import { readSettings } from "@/cli/settings";
import { AppError } from "@/engine/errors";

export function addStartCommand(program: Command): void {
  program
    .command("start")
    .description("build if need be, start the database, and serve a0p until Ctrl-C")
    .option("--dev", "serve from the sources, with live reload")
    .action(async ({ dev }: { dev?: boolean }) => {
      if (dev && !isCheckout(ROOT))
        throw new AppError(
          "invalid",
          "--dev needs a checkout of a0p's repository, and this is an installed package.",
        );
      loadEnvFile(process.env);
      await runUntilStopped((lifetime) => serve({ ...readSettings(process.env), dev }, lifetime));
    });
}
