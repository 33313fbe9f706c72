import { brainOf, verdictView } from "@/engine/brain/parts";
import { verdictsOf } from "@/engine/policy/verdicts";
import {
  type AnswerPart,
  type HookPart,
  isRoundPart,
  type RoundPart,
  type Timed,
  type ToolPart,
  textOf,
} from "@/engine/turn/entry";
import type { Step, StepOf } from "./timeline";

type Place = Pick<Step, "depth" | "offsetMs" | "durationMs" | "costMicros">;

function modelStep(round: RoundPart, following: readonly AnswerPart[], place: Place): Step {
  const { slot, model, state, gaveWay, wordsOnly, retries = [], metered, context } = round;
  const next = following.findIndex(isRoundPart);
  return {
    kind: "model",
    ...{ ...place, slot, model, state, gaveWay, wordsOnly, retries },
    costMicros: metered ? metered.costMicros : 0,
    usage: metered?.usage,
    estimated: metered?.estimated ?? false,
    prompt: context && {
      tokens: context.estimate,
      window: context.window,
      pruned: context.pruned,
      sizes: context.sizes,
    },
    text: textOf(next < 0 ? following : following.slice(0, next)),
  };
}

function hookStep({ hookId, point, action, message, context }: HookPart, place: Place): Step {
  const text = [message, context].filter(Boolean).join("\n\n") || undefined;
  return { kind: "hook", ...place, hookId, point, action, text };
}

function stateOf({ state, skipped, stopped, refusedBy }: ToolPart): StepOf<"tool">["state"] {
  if (state === "done" || state === "denied") return state;
  if (state === "failed") return skipped ? "skipped" : stopped ? "stopped" : refusedBy ? "refused" : state;
  return state === "started" ? "running" : "pending";
}

function approvalOf({ approval, state }: ToolPart): StepOf<"tool">["approval"] {
  if (!approval) return undefined;
  // Whether the user said no or only moved on is not in the answer, but on the chain.
  const status = approval.approved ? "approved" : state === "awaiting" ? "pending" : "withdrawn";
  return { id: approval.id, reason: approval.reason, status };
}

function toolStep(call: ToolPart, place: Place): Step {
  const { callId, name: tool, summary, input, output } = call;
  const judged = { sentinels: verdictsOf(call), approval: approvalOf(call) };
  return { kind: "tool", ...place, callId, tool, summary, state: stateOf(call), input, output, ...judged };
}

/**
 * What an answer's own parts tell of how it came about, in their order. Offsets count from `origin`.
 * Its trace is on the chain, so parts that are already stored must go on giving the same steps.
 */
export function stepsOf(parts: readonly AnswerPart[], origin: number, depth = 0): Step[] {
  const placeOf = ({ startedAt, endedAt }: Timed = {}): Place => ({
    depth,
    offsetMs: startedAt === undefined ? null : startedAt - origin,
    durationMs: startedAt === undefined || endedAt === undefined ? null : endedAt - startedAt,
    costMicros: 0,
  });

  return parts.flatMap((part, at): Step | Step[] => {
    switch (part.type) {
      case "guidance": {
        const { type: kind, ...guidance } = part;
        return { kind, ...placeOf(), guidance };
      }
      case "round":
        return modelStep(part, parts.slice(at + 1), placeOf(part));
      case "charge": {
        const { costMicros, estimated } = part.metered;
        const { cause, model } = part;
        return { kind: "charge", ...placeOf(part), costMicros, cause, model, estimated, afterwards: false };
      }
      case "hook":
        return hookStep(part, placeOf(part));
      case "notice":
        return { kind: "notice", ...placeOf(), level: part.level, code: part.code, text: part.text };
      case "tool":
        return [
          ...(part.passedHooks ?? []).map(
            (hookId): Step => ({ kind: "hook", ...placeOf(), hookId, point: "before_tool", action: "allow" }),
          ),
          toolStep(part, placeOf(part)),
          ...stepsOf(part.agent?.parts ?? [], origin, depth + 1),
        ];
      case "stage": {
        const { slot, role, name, weight, timedOut, metrics, agent } = part;
        const facts = { preset: brainOf(parts)?.name ?? "", role, name, weight, timedOut, metrics };
        return [
          { kind: "stage", ...placeOf(part), slot, state: agent.outcome ?? "open", facts },
          ...stepsOf(agent.parts, origin, depth + 1),
        ];
      }
      case "verdict":
        return { kind: "verdict", ...placeOf(), facts: verdictView(part) };
      default:
        return [];
    }
  });
}
