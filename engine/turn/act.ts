import type { Concern, Situation } from "@/engine/policy/sentinels";
import { runCall } from "@/engine/tools/run-call";
import { type Cleared, type Screening, screenCall } from "@/engine/tools/screen-call";
import { isRoundPart, isSettled, isToolPart, type ToolPart } from "./entry";
import { audit, entriesOf, giveNotice, type Turn, type Writer } from "./turn";

/** A command has its own limit and reports it better, so the door's lies a little beyond. */
const TIMEOUT_MARGIN_MS = 30_000;

const OVERTAKEN =
  "Not run: the user has since denied a call or sent a new message. Make this call again only if it is still wanted.";

interface Placed {
  at: number;
  call: ToolPart;
}

export function openCalls({ journal }: Pick<Turn, "journal">): Placed[] {
  return journal.parts.flatMap((call, at) => (isToolPart(call) && !isSettled(call) ? [{ at, call }] : []));
}

/** Gives a call its result, and says on the chain how it came by it. */
export function settleCall(
  turn: Writer,
  { at, call }: Placed,
  action: string,
  result: Partial<ToolPart>,
): void {
  const part: ToolPart = { ...call, state: "failed", ...result };
  turn.journal.emit({ type: "put", at, part });
  audit(turn, {
    type: "action_result",
    action,
    actor: "agent",
    refs: [call.callId],
    facts: { tool: call.name, state: part.state, sentinel: part.refusedBy },
    content: call.state === "started" ? { output: part.output } : { input: call.input, output: part.output },
  });
}

function ask<Context>(
  turn: Turn<Context>,
  { at, call }: Placed,
  concerns: Concern[],
  passed: string[],
): void {
  const targets = concerns.flatMap(({ target }) => target ?? []);
  const request = {
    id: turn.newId(),
    reason: [...new Set(concerns.map(({ reason }) => reason))].join(" "),
    // A rule is offered only where it would spare the question.
    targets: targets.length === concerns.length ? [...new Set(targets)] : [],
  };
  turn.journal.emit({ type: "put", at, part: { ...call, state: "awaiting", approval: request } });
  turn.journal.record({
    kind: "approval",
    request,
    tool: call.name,
    input: call.input,
    summary: call.summary,
  });
  audit(turn, {
    type: "action_request",
    action: "approval.requested",
    actor: "agent",
    refs: [call.callId, request.id],
    facts: { tool: call.name, sentinels: passed },
    content: { input: call.input, reason: request.reason },
  });
}

function start<Context>(turn: Turn<Context>, { at, call }: Placed, cleared: Cleared<Context>): Placed {
  const approval = call.approval && { ...call.approval, approved: true };
  const started: ToolPart = {
    ...call,
    state: "started",
    approval,
    wrote: cleared.tool.effect === "write",
    startedAt: turn.clock.now(),
  };
  turn.journal.emit({ type: "put", at, part: started });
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
    },
    content: { input: call.input },
  });
  return { at, call: started };
}

async function run<Context>(
  turn: Turn<Context>,
  { at, call }: Placed,
  cleared: Cleared<Context>,
): Promise<void> {
  const { journal } = turn;
  const result = await runCall(cleared, call.callId, {
    clock: turn.clock,
    signal: turn.signal,
    timeoutMs: turn.settings.commandSeconds * 1000 + TIMEOUT_MARGIN_MS,
    contextFor: turn.toolContext,
    redact: turn.redact,
    reportFault: turn.reportFault,
  });
  const { text: output, untrusted, fetched, reveals, whole, failed } = result;
  if (whole) {
    journal.record({
      kind: "output",
      output: { id: call.callId, text: whole, untrusted: !!untrusted, fetched: !!fetched },
    });
  }
  if (untrusted) journal.record({ kind: "marked" });
  settleCall(turn, { at, call }, "tool.finished", {
    state: failed ? "failed" : "done",
    output,
    untrusted,
    fetched,
    reveals,
    endedAt: turn.clock.now(),
  });
  if (result.notice) giveNotice(turn, { level: "hmmm", code: call.name, text: result.notice });
  // A result that only this process knows would turn into "outcome unknown" in a crash.
  if (call.wrote) await journal.commit();
}

/** Settles a call that the user said no to. True if it did. */
function settleIfDeclined(turn: Writer, placed: Placed, { decisions }: Situation): boolean {
  const { approval } = placed.call;
  const status = decisions.find(({ id }) => id === approval?.id)?.status;
  if (!approval || status === "approved") return false;
  const output =
    status === "denied"
      ? "The user denied this call, and it was not run. Do not try it again unless they ask."
      : "This call was not run: the user moved on without approving it.";
  settleCall(turn, placed, "tool.denied", {
    state: "denied",
    output,
    approval: { ...approval, approved: false },
  });
  return true;
}

function screen<Context>(
  turn: Turn<Context>,
  { at, call }: Placed,
  situation: Situation,
): Screening<Context> {
  const before = turn.journal.parts.slice(0, at);
  const sameRound = before.slice(before.findLastIndex(isRoundPart)).filter(isToolPart);
  // The model planned the whole round before it knew, and a later step may rest on the one that was refused.
  const overtaken = turn.isSteered() || sameRound.some(({ state }) => state === "denied");
  if (overtaken && turn.tools.some(({ name, effect }) => name === call.name && effect === "write")) {
    return { verdict: "invalid", why: OVERTAKEN };
  }
  return screenCall(
    { call, earlier: before.filter(isToolPart), placeInRound: sameRound.length },
    turn.tools,
    situation,
  );
}

/** Takes the next open calls through the tool door: a run of reads together, or one write alone. */
export async function act<Context>(turn: Turn<Context>): Promise<"waiting" | undefined> {
  const policy = await turn.readPolicy();
  const entries = entriesOf(turn);
  const marked = policy.marked || turn.journal.parts.some((part) => isToolPart(part) && part.untrusted);
  const situation = { ...policy, marked, entries, redact: turn.redact };
  const batch: [Placed, Cleared<Context>][] = [];

  for (const placed of openCalls(turn)) {
    if (settleIfDeclined(turn, placed, situation)) continue;
    const screening = screen(turn, placed, situation);
    if (screening.verdict === "invalid") settleCall(turn, placed, "tool.refused", { output: screening.why });
    else if (screening.verdict === "refuse") {
      settleCall(turn, placed, "tool.refused", { output: screening.why, refusedBy: screening.by });
    } else if (screening.verdict === "run" && screening.tool.effect === "read")
      batch.push([placed, screening]);
    else if (batch.length > 0) break;
    else if (screening.verdict === "run") {
      batch.push([placed, screening]);
      break;
    } else {
      ask(turn, placed, screening.concerns, screening.passed);
      return "waiting";
    }
  }
  if (turn.signal.aborted || batch.length === 0) return undefined;

  const started = batch.map(([placed, cleared]) => [start(turn, placed, cleared), cleared] as const);
  // S9, and what keeps a write from running twice: the intent is on disk before anything happens.
  await turn.journal.commit();
  await Promise.all(started.map(([placed, cleared]) => run(turn, placed, cleared)));
  return undefined;
}
