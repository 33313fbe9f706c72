import { z } from "zod";
import { printedBy } from "@/engine/shaping/printed-by";
import { formatHostName, parseHostName } from "@/lib/network/host-name";
import type { CommandResult } from "@/lib/sandbox/sandbox";
import { defineTool } from "../context";
import { oneLine } from "../wording";

const MAX_HOSTS = 20;
const JUST_BASH_NOTICE =
  "This ran in just-bash, a simulated shell with no git, node, npm or python. A real shell needs bubblewrap on Linux.";
const OFFLINE_SYMPTOM =
  /could not resolve|unable to resolve|name resolution|name or service not known|ENOTFOUND|EAI_AGAIN|network is unreachable/i;

const host = z
  .string()
  .refine(
    parseHostName,
    "must be one exact host, as in example.com or example.com:8443: no https://, path or *",
  );

function normalised(hosts: string[] = []): string[] {
  return [...new Set(hosts.flatMap((text) => parseHostName(text) ?? []).map(formatHostName))];
}

export const runCommand = defineTool({
  name: "run_command",
  description:
    "Run a bash command in /workspace, in a sandbox. Only files there last; no stdin; background processes end " +
    "with it. No network, except HTTP(S) to the exact `hosts` (host or host:port), which the user must approve.",
  input: z.object({
    command: z
      .string()
      .refine((command) => command.trim() !== "", "is empty")
      .refine((command) => !command.includes("\0"), "cannot contain a NUL character"),
    hosts: z
      .array(host)
      .refine((hosts) => hosts.length <= MAX_HOSTS, `can name at most ${MAX_HOSTS} hosts`)
      .optional(),
  }),
  effect: "write",
  core: true,
  summarize: ({ command }) => `Run ${oneLine(command)}`,
  prints: ({ command }) => printedBy(command),
  reach: ({ hosts }) => (hosts?.length ? { hosts: normalised(hosts) } : {}),

  async run(input, { sandbox: openSandbox, workspace, signal, commandTimeoutMs: timeoutMs }) {
    const hosts = normalised(input.hosts);
    const sandbox = await openSandbox();
    const result = await sandbox.run({
      workspace: await workspace(),
      command: input.command,
      hosts,
      timeoutMs,
      signal,
    });
    const offline = hosts.length === 0 && OFFLINE_SYMPTOM.test(result.output);
    const lines = [
      // First, since the model may see only the start of a long output.
      ending(result, timeoutMs),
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

function ending({ endedBy, exitCode }: CommandResult, timeoutMs: number): string | undefined {
  if (endedBy === "timeout") return `[Ended at the time limit of ${timeoutMs / 1000} s.]`;
  if (endedBy === "output-limit") return "[Ended for printing too much. Send the output to a file.]";
  if (endedBy === "abort" || exitCode === null) return "[Stopped before it finished.]";
  return exitCode === 0 ? undefined : `[Exit code ${exitCode}]`;
}
