import type { Command } from "commander";
import { runUntilStopped } from "@/cli/lifetime";

export function addDemoCommand(program: Command): void {
  program
    .command("demo")
    .description("try a0p without a key, against a scripted model, in a data folder that is thrown away")
    .action(async () => runUntilStopped((await import("@/cli/demo/serve-demo")).serveDemo));
}
