import { wasChecked } from "@/engine/psi/check-part";
import type { Stimulus } from "@/engine/tensor/core";
import { foundTools } from "@/engine/tools/declare-tools";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { allCallsOf, countRounds, type ToolPart } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import type { Goal } from "./goals";
import { OMEGA, type OmegaDimension } from "./omega";

const PLANNED_ROUNDS = 3;
/** A cent adds 0.01, up to this. */
const MOST_FOR_SPENDING = 0.1;

function stimulus(name: OmegaDimension, amount: number, source: string = name): Stimulus {
  return { dimension: OMEGA.dimensions.findIndex((each) => each.name === name), amount, source };
}

function feedCall(call: ToolPart, previous: ToolPart | undefined): Stimulus[] {
  const done = call.state === "done";
  const effects: [boolean | undefined, OmegaDimension, number][] = [
    [done && call.wrote && !call.agent, "Initiative", 0.01],
    [call.state === "denied", "Initiative", -0.05],
    [done && !call.wrote && previous?.wrote, "Verification", 0.02],
    [done && call.name === "create_schedule", "Scheduling", 0.03],
    [call.approval?.approved, "Outreach", 0.03],
    [done && previous?.state === "failed" && previous.name === call.name, "Learning", 0.02],
    [done && (call.fetched || foundTools(call)), "Exploration", 0.02],
    [!!call.agent, "Delegation", 0.03],
  ];
  return effects.flatMap(([happened, name, amount]) => (happened ? stimulus(name, amount, call.name) : []));
}

/** What an ended turn does to Ω. */
export function feedOmega({ parts, replaces }: FinishedTurn): Stimulus[] {
  const stimuli = allCallsOf(parts).flatMap((call, at, calls) => feedCall(call, calls[at - 1]));
  const dollars = (meteredOf(parts).costMicros ?? 0) / 1e6;
  if (dollars > 0) stimuli.push(stimulus("Resource", Math.min(dollars, MOST_FOR_SPENDING)));
  if (countRounds(parts) >= PLANNED_ROUNDS) stimuli.push(stimulus("Planning", 0.02));
  if (wasChecked(parts)) stimuli.push(stimulus("Verification", 0.02));
  if (replaces) stimuli.push(stimulus("Learning", 0.02));
  return stimuli;
}

export type GoalEvent = "set" | "completed" | "removed";

export function feedGoal({ id, priority }: Goal, event: GoalEvent): Stimulus[] {
  const pull = stimulus("Goal", 0.02 * priority * (event === "set" ? 1 : -1), id);
  return event === "completed" ? [pull, stimulus("Verification", 0.1, id)] : [pull];
}
