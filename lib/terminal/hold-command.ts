import { EventEmitter } from "node:events";
import { appendPiece, type CommandEnding, type CommandRow, setBackground } from "@/db/stores/commands";
import { isAppError } from "@/engine/errors";
import { SANDBOX, WORKSPACE } from "@/engine/machines/machine";
import type { Settings } from "@/engine/settings/registry";
import type { CommandStatus } from "@/engine/terminal/command";
import { inColour } from "@/engine/terminal/typed-line";
import type { Redactor } from "@/engine/text/redact";
import { payApart } from "@/lib/budget/pay-apart";
import { tryRepeatedly } from "@/lib/jobs/try-repeatedly";
import type { Machine } from "@/lib/machines/machine";
import { runTask } from "@/lib/machines/run-task";
import type { UserRuntime } from "@/lib/runtime/caller";
import { explainOutage } from "@/lib/runtime/explain-outage";
import type { QuotaGuard } from "@/lib/sandbox/quota-guard";
import { finishCommand } from "./finish-command";
import { type HeldCommand, heldKey } from "./held";

const SAVE_AFTER_MS = 250;
/** How long the end of a command waits for a database that is down. */
const PATIENCE_MS = 10_000;
const FAULT = "The command failed because of a fault in a0p. The server's log has the details.";

interface Launch {
  machine: Machine;
  command: string;
  settings: Settings;
  redact: Redactor;
  guard: QuotaGuard;
  /** At the time limit for a command, it goes on in the background. */
  mayLinger: boolean;
  colour: boolean;
}

/** In the terminal, `~` is the workspace. Caches stay out of it, and npm does not wait a minute for no network. */
function variablesFor(
  { conversationId, hosts }: CommandRow,
  { descriptor }: Machine,
): Record<string, string> {
  if (conversationId || descriptor.attachments !== "workspace") return {};
  const home = { HOME: WORKSPACE, XDG_CACHE_HOME: "/tmp/.cache", npm_config_cache: "/tmp/.npm" };
  return hosts.length > 0 ? home : { ...home, npm_config_fetch_retries: "0" };
}

/** Listeners here hear output at once. The database has it a moment later, for all others. */
function outputOf(user: UserRuntime, held: HeldCommand) {
  let saved = 0;
  let timer: NodeJS.Timeout | undefined;
  async function save() {
    const { output } = held;
    const stored = appendPiece(user, held.row.id, output.slice(saved), output.length);
    await stored.then(() => (saved = output.length)).catch(() => {});
    timer = undefined;
    if (saved < held.output.length) saveSoon();
  }
  function saveSoon() {
    if (user.runtime.commands.has(heldKey(held.row))) timer ??= setTimeout(save, SAVE_AFTER_MS);
  }
  return {
    print(text: string) {
      held.output += text;
      held.changes.emit("change");
      saveSoon();
    },
    close: () => clearTimeout(timer),
  };
}

async function run(user: UserRuntime, held: HeldCommand, launch: Launch, stopped: AbortSignal) {
  const { row } = held;
  const { machine, settings, mayLinger } = launch;
  const output = outputOf(user, held);
  const foregroundMs = settings.commandSeconds * 1000;
  const backgroundMs = Math.max(foregroundMs, settings.backgroundMinutes * 60_000);
  const lingering =
    mayLinger && !row.background
      ? setTimeout(() => {
          row.background = true;
          held.changes.emit("change");
          // Only for show: the commit that ends it is told as well.
          user.change((change) => setBackground(change, row.id)).catch(() => {});
        }, foregroundMs)
      : undefined;
  const hasColours = launch.colour && machine.id === SANDBOX && machine.descriptor.traceDepth === "live";
  try {
    const { storage } = user.runtime;
    const { exitCode, endedBy, endedIn } = await storage.saving(async () => {
      const workspace = await storage.workspace(user.userId);
      return launch.guard(stopped, (signal) =>
        runTask(user, machine, {
          ...{ workspace, signal, cwd: row.cwd, hosts: row.hosts, files: row.files, redact: launch.redact },
          command: hasColours ? inColour(launch.command) : launch.command,
          variables: variablesFor(row, machine),
          timeoutMs: row.background || mayLinger ? backgroundMs : foregroundMs,
          pay: payApart(user, signal, row.reportTo?.runId),
          onOutput: output.print,
        }),
      );
    });
    const status: CommandStatus = endedBy === "abort" ? stopped.reason : (endedBy ?? "done");
    return { status, exitCode, nextCwd: endedIn && !row.background && endedIn !== row.cwd ? endedIn : null };
  } catch (error) {
    if (!stopped.aborted) {
      if (!isAppError(error)) user.runtime.log("A command failed", error);
      const reason = (isAppError(error) ? error : explainOutage(error))?.message ?? FAULT;
      output.print(`${held.output ? "\n" : ""}${launch.redact(reason)}\n`);
    }
    const status: CommandStatus = stopped.aborted ? stopped.reason : "failed";
    return { status, exitCode: null, nextCwd: null };
  } finally {
    clearTimeout(lingering);
    output.close();
  }
}

/** Runs a stored command in this process, to its end. */
export function holdCommand(user: UserRuntime, row: CommandRow, launch: Launch): void {
  const { runtime } = user;
  const stopping = new AbortController();
  const held: HeldCommand = {
    row,
    output: "",
    changes: new EventEmitter().setMaxListeners(0),
    stop: (status) => stopping.abort(status),
    ended: Promise.resolve(),
  };
  runtime.commands.set(heldKey(row), held);
  held.ended = run(user, held, launch, stopping.signal)
    .then(async (ran) => {
      const ending: CommandEnding = { ...ran, output: held.output };
      const finish = () => finishCommand(user, row.id, () => ending, row.background);
      await tryRepeatedly(runtime, AbortSignal.timeout(PATIENCE_MS), finish);
    })
    .catch((error) => runtime.log("The end of a command could not be stored", error))
    .finally(() => {
      runtime.commands.delete(heldKey(row));
      held.changes.emit("change");
    });
}
