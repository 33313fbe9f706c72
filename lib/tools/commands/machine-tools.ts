import { z } from "zod";
import { readStanding } from "@/db/stores/standing";
import { isAppError } from "@/engine/errors";
import { abilitiesInWords } from "@/engine/machines/abilities";
import { isOnThisServer } from "@/engine/machines/machine";
import { printedBy } from "@/engine/shaping/printed-by";
import { admitTask } from "@/lib/machines/admit-task";
import { listMachines, openMachine } from "@/lib/machines/open-machine";
import { folderOn, runTask } from "@/lib/machines/run-task";
import { guardQuota, UNGUARDED } from "@/lib/sandbox/quota-guard";
import { storedCommand } from "@/lib/terminal/schemas";
import { defineTool } from "../context";
import { oneLine } from "../wording";
import { consentToSend, cwdArgument, filesArgument, machineArgument, reachOn } from "./arguments";
import { endingLine } from "./ending-line";

export const listMachinesTool = defineTool({
  name: "list_machines",
  capability: "machines",
  description:
    "List the user's machines (SSH servers, Docker containers, Modal, Claude) and what each can do.",
  input: z.object({}),
  effect: "read",
  summarize: () => "List your machines",
  async run(_input, { user }) {
    const lines = (await listMachines(user)).map(
      ({ id, detail, descriptor }) => `- ${id} (${detail}): ${abilitiesInWords(descriptor).join("; ")}.`,
    );
    return { text: lines.join("\n"), reveals: ["run_on_machine"] };
  },
});

export const runOnMachine = defineTool({
  name: "run_on_machine",
  capability: "machines",
  description:
    "Run a bash command on one of the user's other machines: a remote server over SSH, a Docker container, Modal or " +
    "Claude's hosted code execution. No stdin. The user must approve any but Docker, and Modal and Claude cost money.",
  input: z.object({
    machine: machineArgument,
    command: storedCommand,
    cwd: cwdArgument,
    files: filesArgument,
  }),
  effect: "write",
  alsoUses: ({ machine }) => (isOnThisServer(machine) ? ["commands"] : []),
  summarize: ({ machine, command }) => `On ${oneLine(machine)}, run ${oneLine(command)}`,
  prints: ({ command }) => printedBy(command),
  reach: (input) => reachOn(input),
  needsConsent: (input, situation) => consentToSend(input, situation),

  async run({ command, files = [], ...input }, context) {
    const { user, pay, commandTimeoutMs: timeoutMs, turnId, conversationId } = context;
    const [machine, { settings }] = await Promise.all([openMachine(user, input.machine), readStanding(user)]);
    const asked = { command, files, cwd: folderOn(machine, input.cwd), hosts: [], background: false };
    await admitTask(machine, settings, asked);
    const guard = machine.descriptor.outside ? UNGUARDED : await guardQuota(user, settings, command);
    // Asking for the workspace has a snapshot of it taken.
    const workspace = machine.descriptor.outside && files.length === 0 ? "" : await context.workspace();
    let output = "";
    const result = await guard(context.signal, (signal) =>
      runTask(user, machine, {
        ...{ ...asked, workspace, signal, timeoutMs, pay, turn: { id: turnId, conversationId } },
        // The tool door removes the user's other secrets.
        redact: (text) => text,
        onOutput: (text) => (output += text),
      }),
    ).catch((error: unknown) => failedOutside(error, machine.id));
    if ("text" in result) return result;
    return {
      text: [endingLine(result, timeoutMs), output.trimEnd() || "(no output)"].filter(Boolean).join("\n"),
      failed: result.exitCode !== 0,
      untrusted: !isOnThisServer(machine.id),
    };
  },
});

/** Why another machine failed is told in that machine's words, which are outside content too. */
function failedOutside(error: unknown, machine: string) {
  if (!isAppError(error) || error.code !== "upstream") throw error;
  return { text: error.message, failed: true, untrusted: !isOnThisServer(machine) };
}
