import { z } from "zod";
import { printedBy } from "@/engine/shaping/printed-by";
import { lackedNetwork } from "@/engine/terminal/wanted-hosts";
import { commandText, hostList, normalisedHosts } from "@/lib/sandbox/command-input";
import { endingLine } from "../commands/ending-line";
import { defineTool } from "../context";
import { oneLine } from "../wording";

const JUST_BASH_NOTICE =
  "This ran in just-bash, a simulated shell with no git, node, npm or python. A real shell needs bubblewrap on Linux.";

export const runCommand = defineTool({
  name: "run_command",
  description:
    "Run a bash command in /workspace, in a sandbox. Only files there last; no stdin; background processes end " +
    "with it. No network, except HTTP(S) to the exact `hosts` (host or host:port), which the user must approve.",
  input: z.object({ command: commandText, hosts: hostList.optional() }),
  effect: "write",
  capability: "commands",
  core: true,
  summarize: ({ command }) => `Run ${oneLine(command)}`,
  prints: ({ command }) => printedBy(command),
  reach: ({ hosts }) => (hosts?.length ? { hosts: normalisedHosts(hosts) } : {}),

  async run(input, { sandbox: openSandbox, workspace, signal, commandTimeoutMs: timeoutMs }) {
    const hosts = normalisedHosts(input.hosts);
    const sandbox = await openSandbox();
    const result = await sandbox.run({
      workspace: await workspace(),
      command: input.command,
      hosts,
      timeoutMs,
      signal,
    });
    const offline = hosts.length === 0 && lackedNetwork(result.output);
    const lines = [
      // First, since the model may see only the start of a long output.
      endingLine(result, timeoutMs),
      offline && "[This command had no network. To reach a host, name it in `hosts`.]",
      result.output.trimEnd() || "(no output)",
    ];
    return {
      text: lines.filter(Boolean).join("\n"),
      failed: result.exitCode !== 0,
      untrusted: hosts.length > 0,
      notice: sandbox.kind === "just-bash" ? JUST_BASH_NOTICE : undefined,
    };
  },
});
