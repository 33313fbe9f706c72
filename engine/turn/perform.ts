import { runAgent } from "@/engine/agents/run-agent";
import type { Team } from "@/engine/agents/team";
import { afterTool } from "@/engine/hooks/tool-hooks";
import { runCall } from "@/engine/tools/run-call";
import type { Cleared } from "@/engine/tools/screen-call";
import { type Placed, settleCall, updateCall } from "./open-calls";
import { audit, giveNotice, type Turn } from "./turn";

/** A command has its own limit and reports it better, so the door's lies a little beyond. */
const TIMEOUT_MARGIN_MS = 30_000;

export type Batch<Context> = [Placed, Cleared<Context>][];

function start<Context>(turn: Turn<Context>, placed: Placed, cleared: Cleared<Context>): Placed {
  const { at, call } = placed;
  if (call.agent) return placed;
  const approval = call.approval && { ...call.approval, approved: true };
  const started = updateCall(turn, at, {
    state: "started",
    approval,
    wrote: cleared.tool.effect !== "read",
    startedAt: turn.clock.now(),
  });
  audit(turn, {
    type: "action_request",
    action: "tool.started",
    actor: "agent",
    refs: [call.callId],
    facts: {
      tool: call.name,
      sentinels: [...cleared.passed, "S9"],
      approval: approval?.id,
      rules: cleared.rules,
      agent: turn.parent?.callId,
    },
    content: { input: call.input },
  });
  return started;
}

async function run<Context>(
  turn: Turn<Context>,
  team: Team<Context>,
  placed: Placed,
  cleared: Cleared<Context>,
): Promise<"waiting" | undefined> {
  const { journal } = turn;
  const { call } = placed;
  let paused = false;
  const result = await runCall(cleared, call.callId, {
    clock: turn.clock,
    signal: turn.signal,
    timeoutMs:
      cleared.tool.timeLimitMs?.(cleared.input) ?? turn.settings.commandSeconds * 1000 + TIMEOUT_MARGIN_MS,
    contextFor: (signal) => turn.toolContext(signal, turn, call.callId),
    redact: turn.redact,
    reportFault: turn.reportFault,
    explainFault: turn.explainFault,
    async review(ran) {
      const ended = ran.task === undefined ? ran : await runAgent(turn, team, placed, ran.task);
      paused = !ended;
      return ended ? afterTool(turn, call, ended) : ran;
    },
  });
  if (paused) return "waiting";

  const { text: output, confidential, fetched, reveals, whole, failed, savedTokens } = result;
  const untrusted = confidential || result.untrusted;
  if (whole) {
    journal.record({
      kind: "output",
      output: { id: call.callId, text: whole, untrusted: !!untrusted, fetched: !!fetched },
    });
  }
  if (untrusted) journal.record({ kind: "marked", confidential });
  settleCall(turn, placed, "tool.finished", {
    state: failed ? "failed" : "done",
    output,
    stopped: (failed && turn.signal.aborted) || undefined,
    picture: failed ? undefined : result.picture,
    sends: failed ? undefined : result.sends,
    connect: result.connect,
    savedTokens,
    untrusted,
    confidential,
    fetched,
    reveals,
    endedAt: turn.clock.now(),
  });
  if (result.notice) giveNotice(turn, { level: "hmmm", code: call.name, text: result.notice });
  // A result that only this process knows would turn into "outcome unknown" in a crash.
  if (call.wrote) await journal.commit();
  return undefined;
}

/** Runs calls that have been cleared, all at once, and records their results. */
export async function perform<Context>(
  turn: Turn<Context>,
  team: Team<Context>,
  batch: Batch<Context>,
): Promise<"waiting" | undefined> {
  const started = batch.map(([placed, cleared]) => [start(turn, placed, cleared), cleared] as const);
  // S9, and what keeps a write from running twice: the intent is on disk before anything happens.
  await turn.journal.commit();
  const ends = await team.together(started.map(([placed, cleared]) => run(turn, team, placed, cleared)));
  return ends.find((end) => end === "waiting");
}
