import { verdictView } from "@/engine/brain/parts";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import { MEMORY_TOOLS } from "@/engine/memory/fact";
import type { Metered } from "@/engine/model/usage";
import { verdictsOf } from "@/engine/policy/verdicts";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { type AnswerPart, type ToolPart, withAgentParts } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { LogDraft } from "./log-entry";

const durationOf = ({ startedAt, endedAt }: { startedAt?: number; endedAt?: number }) =>
  startedAt === undefined || endedAt === undefined ? undefined : endedAt - startedAt;

export function modelCallEntry(
  called: { slot?: string; model?: string; cause?: string; outcome?: string; ms?: number },
  { usage, costMicros, estimated }: Metered,
): LogDraft {
  const { model, cause, outcome } = called;
  const what = [model ?? "A paid call", cause && `(${cause})`, outcome !== "done" && outcome]
    .filter(Boolean)
    .join(" ");
  const cost =
    costMicros === null ? "price unknown" : `${estimated ? "at most " : ""}$${costMicros / MICROS_PER_USD}`;
  return {
    subsystem: "model",
    event: "call",
    summary: `${what}: ${usage.input} tokens in, ${usage.output} out, ${cost}`,
    data: { ...called, usage, costMicros, estimated },
  };
}

function callEntries(call: ToolPart): LogDraft[] {
  const { name: tool, callId, state, startedAt, endedAt } = call;
  // A log would keep the words of a fact that is deleted later.
  const summary = MEMORY_TOOLS.includes(tool) ? tool : call.summary;
  const verdicts = verdictsOf(call);
  const failed = verdicts.find(({ passed }) => !passed);
  const checked: LogDraft = {
    stream: "sentinel",
    subsystem: "sentinel",
    event: failed ? "fail" : "pass",
    summary: `${summary}: ${failed ? `stopped by ${failed.sentinel}` : `passed ${verdicts.length} checks`}`,
    data: {
      tool,
      callId,
      ...Object.fromEntries(verdicts.map(({ sentinel, passed }) => [sentinel, passed ? "pass" : "fail"])),
    },
    at: startedAt,
  };
  const ended: LogDraft = {
    subsystem: "tool",
    event: state,
    summary: `${summary}: ${state}`,
    data: { tool, callId, approved: call.approval?.approved, ms: durationOf(call) },
    at: endedAt,
  };
  return verdicts.length > 0 ? [checked, ended] : [ended];
}

function entriesOf(part: AnswerPart): LogDraft[] {
  if (part.type === "tool") return callEntries(part);
  if (part.type === "charge") return [modelCallEntry({ cause: part.cause }, part.metered)];
  if (part.type === "notice")
    return [{ subsystem: "turn", event: part.level, summary: part.text, data: { code: part.code } }];
  if (part.type === "stage") {
    const { role, slot, weight, timedOut, metrics, agent } = part;
    const summary = `The ${role} of ${part.name}: ${timedOut ? "timed out" : agent.outcome}`;
    const data = { role, slot, weight, outcome: agent.outcome, timedOut, metrics, ms: durationOf(part) };
    return [{ subsystem: "synthesis", event: "stage", summary, data, at: part.startedAt }];
  }
  if (part.type === "verdict") {
    const summary = `The drafts were compared: ${part.decision}`;
    return [{ subsystem: "synthesis", event: "compare", summary, data: { ...verdictView(part) } }];
  }
  if (part.type !== "round" || !part.metered) return [];
  const { slot, model, state: outcome, endedAt: at } = part;
  return [{ ...modelCallEntry({ slot, model, outcome, ms: durationOf(part) }, part.metered), at }];
}

/** What a turn did, in order. A step that has no time of its own takes that of the one before. */
export function turnEntries({ parts, outcome, endedAt }: FinishedTurn): LogDraft[] {
  const steps = withAgentParts(parts).flatMap(entriesOf);
  let at = steps.find((step) => step.at !== undefined)?.at ?? endedAt;
  const timed = steps.map((step) => {
    at = step.at ?? at;
    return { ...step, at };
  });
  const data = { outcome, costMicros: meteredOf(parts).costMicros };
  return [...timed, { subsystem: "turn", event: "ended", summary: `An answer ended: ${outcome}`, data }];
}
