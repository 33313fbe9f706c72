import { z } from "zod";
import { findCommand } from "@/db/stores/commands";
import { findRun } from "@/db/stores/runs";
import { findTurn } from "@/db/stores/turns";
import { AppError } from "@/engine/errors";
import { extendLineage } from "@/engine/jobs/lineage";
import { SANDBOX } from "@/engine/machines/machine";
import { endingInWords } from "@/engine/terminal/ending";
import { printsOutsideContent } from "@/engine/terminal/report";
import { hostList, normalisedHosts } from "@/lib/sandbox/command-input";
import { requireCommand } from "@/lib/terminal/follow-command";
import { listHistory } from "@/lib/terminal/history";
import { commandParams, storedCommand } from "@/lib/terminal/schemas";
import { startCommand } from "@/lib/terminal/start-command";
import { cancelCommand } from "@/lib/terminal/stop-commands";
import { defineTool, type ToolContext } from "../context";
import { oneLine } from "../wording";
import { consentToSend, cwdArgument, filesArgument, machineArgument, reachOn } from "./arguments";

export const startCommandTool = defineTool({
  name: "start_command",
  description:
    "Start a long bash command in the background, such as a slow build, install, download or test run, in the sandbox " +
    "or on another `machine`. It returns at once. When it ends you get its result in a new message, so end your turn " +
    "and do not poll. No network, except the `hosts` that the user approves.",
  input: z.object({
    command: storedCommand,
    hosts: hostList.optional(),
    machine: machineArgument.optional(),
    cwd: cwdArgument,
    files: filesArgument,
  }),
  effect: "write",
  background: true,
  alsoUses: ({ machine = SANDBOX }) => (machine === SANDBOX ? [] : ["machines"]),
  summarize: ({ command, machine }) =>
    `Start in the background${machine ? ` on ${oneLine(machine)}` : ""}: ${oneLine(command)}`,
  reach: (input) => reachOn(input, normalisedHosts(input.hosts)),
  needsConsent: (input, situation) => consentToSend(input, situation),

  async run(
    { machine = SANDBOX, hosts = [], files = [], ...input },
    { user, conversationId, turnId, runId },
  ) {
    const [turn, run] = await Promise.all([findTurn(user, turnId), runId ? findRun(user, runId) : undefined]);
    // Its result would be one more link in a chain of runs, and that may be as long as it can be.
    extendLineage(run?.lineage ?? [], "a command's result");
    const reportTo = { runId, slot: turn?.slot ?? null, tools: turn?.charter?.tools };
    const request = { ...input, machine, hosts, files, background: true, colour: false };
    const id = await startCommand(user, request, { conversationId, turnId, reportTo });
    return {
      text: `Started, with the id ${id}. You will be told here when it ends.`,
      reveals: ["read_command", "stop_command"],
    };
  },
});

/** The user's own terminal, and other conversations' commands, are not the agent's to read. */
async function requireOwn({ user, conversationId }: ToolContext, id: string) {
  if ((await findCommand(user, id))?.conversationId === conversationId) return requireCommand(user, id);
  throw new AppError(
    "not_found",
    "This conversation has no such command. read_command without an id lists them.",
  );
}

export const readCommandTool = defineTool({
  name: "read_command",
  description:
    "Check on a background command: its status and its output so far. Without an id, list this conversation's.",
  input: commandParams.partial(),
  effect: "read",
  summarize: ({ id }) => (id ? "Read a background command" : "List the background commands"),
  prints: () => "log",

  async run({ id }, context) {
    if (id) {
      const row = await requireOwn(context, id);
      const text = `[${endingInWords(row)}]\n${row.output.trimEnd() || "(no output)"}`;
      return { text, untrusted: printsOutsideContent(row) };
    }
    const { user, conversationId } = context;
    const commands = await listHistory(user, { conversationId, limit: 20, tailChars: 0 });
    const lines = commands.map((each) => `- ${each.id}: ${oneLine(each.command)} (${endingInWords(each)})`);
    return { text: lines.join("\n") || "This conversation has started no background command." };
  },
});

export const stopCommandTool = defineTool({
  name: "stop_command",
  description: "Stop, cancel or kill a background command that is still running. No result will be sent.",
  input: commandParams,
  effect: "engine",
  summarize: () => "Stop a background command",

  async run({ id }, context) {
    const row = await requireOwn(context, id);
    if (row.status !== "running") return { text: `It had ended already: ${endingInWords(row)}.` };
    await cancelCommand(context.user, id, "agent");
    return { text: "Stopped." };
  },
});
