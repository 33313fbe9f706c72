import { agentJournal } from "@/engine/agents/agent-turn";
import { isStagePart, type StagePart } from "@/engine/brain/parts";
import { isSettled, isToolPart, type ToolPart, withAgentParts } from "./entry";
import { audit, type Writer } from "./turn";

export interface Placed {
  at: number;
  call: ToolPart;
}

export function openCalls({ journal }: Pick<Writer, "journal">): Placed[] {
  return journal.parts.flatMap((call, at) => (isToolPart(call) && !isSettled(call) ? [{ at, call }] : []));
}

/** The places of the stages that have begun and not ended. */
export function openStages({ journal }: Pick<Writer, "journal">): number[] {
  return journal.parts.flatMap((part, at) => (isStagePart(part) && !part.agent.outcome ? at : []));
}

/** Changes a call as it stands now, which a hook or its sub-agent may have added to since it was picked. */
export function updateCall({ journal }: Writer, at: number, change: Partial<ToolPart>): Placed {
  const call = { ...(journal.parts[at] as ToolPart), ...change };
  journal.emit({ type: "put", at, part: call });
  return { at, call };
}

/** A sub-agent does not outlive its call. Its writes count as the call's, for the loop guard. */
function closeAgent(turn: Writer, at: number): Partial<ToolPart> {
  const { agent } = turn.journal.parts[at] as ToolPart;
  if (!agent) return {};
  const journal = agentJournal(turn.journal, at);
  closeOpenCalls({ ...turn, journal });
  return {
    agent: { parts: [...journal.parts], outcome: agent.outcome ?? "stopped" },
    wrote: withAgentParts(journal.parts).some((part) => isToolPart(part) && part.wrote),
  };
}

/** Gives a call its result, and says on the chain how it came by it. */
export function settleCall(
  turn: Writer,
  { at, call }: Placed,
  action: string,
  result: Partial<ToolPart>,
): void {
  const { state, refusedBy, output } = updateCall(turn, at, {
    ...closeAgent(turn, at),
    state: "failed",
    ...result,
  }).call;
  audit(turn, {
    type: "action_result",
    action,
    actor: "agent",
    refs: [call.callId],
    facts: { tool: call.name, state, sentinel: refusedBy },
    content: call.state === "started" ? { output } : { input: call.input, output },
  });
}

/** Leaves no call without a result, and no stage without an end, however the turn ends. */
export function closeOpenCalls(turn: Writer): void {
  for (const at of openStages(turn)) {
    const stage = turn.journal.parts[at] as StagePart;
    turn.journal.emit({ type: "put", at, part: { ...stage, agent: { ...stage.agent, outcome: "stopped" } } });
  }
  for (const placed of openCalls(turn)) {
    const { approval, state } = placed.call;
    const output =
      state === "started" ? "The turn ended while this was running." : "The turn ended before this was run.";
    const declined =
      state === "awaiting" && approval
        ? { state: "denied" as const, approval: { ...approval, approved: false } }
        : {};
    settleCall(turn, placed, "tool.cancelled", {
      output,
      skipped: state !== "started" || undefined,
      ...declined,
    });
  }
}
