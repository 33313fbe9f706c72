import { isStagePart } from "@/engine/brain/parts";
import { rewardDrafts } from "@/engine/brain/reward-drafts";
import { guidanceOf } from "@/engine/guidance/guidance";
import { isBlocked } from "@/engine/hooks/amend-history";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { type AnswerPart, allCallsOf, isRoundPart, type ToolPart } from "@/engine/turn/entry";
import type { FinishedTurn } from "@/engine/turn/finished-turn";
import { type Arm, type ArmId, type Pull, pull, revise } from "./arm";
import { rewardOf, type Signals } from "./reward";

/** What the bandit took from one answer. A thumb or a regeneration corrects it later. */
export interface Lesson {
  signals: Signals;
  reward: number;
  /** Those that were given the answer's own reward: its model and its routes. */
  pulls: Pull[];
  /** The tool that it used most. */
  tool: string | null;
}

/** An answer that ended for one of these reasons says nothing about its model. */
const BLAMELESS = ["over_budget", "payment_required", "emergency_stop", "internal", "given_up"];

const isBlameless = (parts: readonly AnswerPart[]) =>
  isBlocked(parts) || parts.some((part) => part.type === "notice" && BLAMELESS.includes(part.code));

/** A call that was refused, denied or stopped says nothing about its tool. */
const ran = (call: ToolPart) => call.endedAt !== undefined && !call.stopped;

const successOf = (calls: readonly ToolPart[]) =>
  calls.length === 0 ? 1 : calls.filter(({ state }) => state === "done").length / calls.length;

function signalsOf({ parts, outcome }: FinishedTurn, calls: readonly ToolPart[]): Signals {
  const ms = parts
    .filter(isRoundPart)
    .filter(({ gaveWay }) => gaveWay !== "fallback")
    .reduce((sum, { startedAt = 0, endedAt = startedAt }) => sum + Math.max(endedAt - startedAt, 0), 0);
  return {
    outcome,
    toolSuccess: successOf(calls),
    seconds: ms / 1000,
    costMicros: meteredOf(parts.filter((part) => !isStagePart(part))).costMicros,
  };
}

/** Rewards the arms that took part in a turn, whether the bandit or the user chose them. */
export function learnFrom(before: readonly Arm[], turn: FinishedTurn, decay: number) {
  let arms = [...before];
  const rewarded: Pull[] = [];
  function reward(id: ArmId, amount: number): Pull {
    const pulled = pull(arms, id, amount, decay);
    arms = pulled.arms;
    rewarded.push(pulled.given);
    return pulled.given;
  }

  const calls = allCallsOf(turn.parts).filter(ran);
  const byTool = [...new Set(calls.map(({ name }) => name))]
    .map((name) => ({ name, uses: calls.filter((call) => call.name === name) }))
    .sort((a, b) => b.uses.length - a.uses.length);
  for (const { name, uses } of byTool) reward({ domain: "tool", name }, successOf(uses));

  for (const draft of rewardDrafts(turn.parts, isBlameless))
    reward({ domain: "model", name: draft.slot }, draft.reward);

  const rounds = turn.parts.filter(isRoundPart);
  for (const { gaveWay, slot } of rounds)
    if (gaveWay === "fallback") reward({ domain: "model", name: slot }, 0);
  const last = rounds.at(-1);
  if (!last || last.gaveWay === "fallback" || isBlameless(turn.parts)) return { arms, rewarded };

  const signals = signalsOf(turn, calls);
  const earned = rewardOf(signals);
  const choices = guidanceOf(turn.parts)?.choices;
  const routes = (["ptca_route", "pcna_route"] as const).flatMap((domain) =>
    choices?.[domain] ? { domain, name: choices[domain].name } : [],
  );
  const pulls = [{ domain: "model" as const, name: last.slot }, ...routes].map((id) => reward(id, earned));
  const lesson: Lesson = { signals, reward: earned, pulls, tool: byTool[0]?.name ?? null };
  return { arms, rewarded, lesson };
}

/** Takes in what the user has since said of an answer. */
export function relearn(
  before: readonly Arm[],
  lesson: Lesson,
  news: Pick<Signals, "rating" | "regenerated">,
  decay: number,
): { arms: Arm[]; lesson: Lesson } {
  const signals = { ...lesson.signals, ...news };
  const reward = rewardOf(signals);
  return {
    arms: lesson.pulls.reduce((arms, given) => revise(arms, given, reward, decay), [...before]),
    lesson: { ...lesson, signals, reward, pulls: lesson.pulls.map((given) => ({ ...given, reward })) },
  };
}
