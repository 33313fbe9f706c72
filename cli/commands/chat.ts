import { type Command, Option } from "commander";
import type { ChatOptions } from "@/cli/chat/run-chat";

const AFTER_HELP = `
With a question or piped input it answers once, with only the answer on standard output.
Exit codes: 0 answered, 1 failed, 2 wrong usage, 3 waits for an approval, 130 stopped.`;

export function addChatCommand(program: Command): void {
  program
    .command("chat")
    .description("talk to a running a0p from the terminal")
    .argument("[question...]", "ask this, print the answer, and end")
    .addOption(new Option("-c, --continue", "go on with the latest conversation").conflicts("conversation"))
    .option("--conversation <id>", "go on with this conversation")
    .option("--slot <slot>", "the model slot that answers")
    .option("--url <url>", "another server than the one on this machine (or A0P_URL)")
    .option("--token <token>", "an API token for it (or A0P_TOKEN)")
    .addHelpText("after", AFTER_HELP)
    .action(async (question: string[], options: ChatOptions) => {
      process.exitCode = await (await import("@/cli/chat/run-chat")).runChat(question.join(" "), options);
    });
}
