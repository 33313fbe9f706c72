import { randomUUID } from "node:crypto";
import type { Scope } from "@/db/scope";
import { readRunLimit } from "@/db/stores/run-spend";
import { readStanding } from "@/db/stores/standing";
import { moneyLimits } from "@/engine/budget/budget";
import { outputLimit, usableTokens } from "@/engine/context/window";
import { AppError } from "@/engine/errors";
import { estimatePlan } from "@/engine/hub/estimate";
import { fairOutput } from "@/engine/hub/fair-output";
import { membersOf, tidyLineUp } from "@/engine/hub/members";
import { callsOf, mostAtOnce } from "@/engine/hub/moves";
import { HUB_LIMITS } from "@/engine/hub/patterns";
import { nameSeats, type Plan } from "@/engine/hub/plan";
import { fixedTokens } from "@/engine/hub/prompt";
import type { HubEstimate } from "@/engine/hub/views";
import { LIMITS } from "@/engine/limits";
import { isBarred, toolsBarred } from "@/engine/members/barred";
import type { AnswerPart } from "@/engine/turn/entry";
import { openModel } from "@/lib/providers/open-model";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { readBackground } from "./read-background";
import { requireSlot } from "./require-slot";
import type { HubQuestion } from "./schemas";

/** The turn whose tool call asks for a run. */
export interface AskingTurn {
  turnId: string;
  /** The run of the job that began the turn, if one did. */
  runId?: string;
  answerSoFar: readonly AnswerPart[];
}

function refuseIfTooLarge(plan: Plan): void {
  if (plan.prompt.length > LIMITS.messageChars)
    throw new AppError(
      "too_large",
      `A question may hold ${LIMITS.messageChars.toLocaleString("en")} characters.`,
    );
  const calls = callsOf(plan).length;
  if (calls > HUB_LIMITS.calls) {
    const why = `That is ${calls} model calls, and a run may make ${HUB_LIMITS.calls}.`;
    throw new AppError("invalid", `${why} Take fewer rounds or slots, or no reactions.`);
  }
  const small = plan.seats.find(({ roomTokens }, slotIdx) => fixedTokens(plan, slotIdx) > roomTokens);
  if (small) {
    const why = `The question is too long for ${small.name} (slot ${small.slot}), which can read about ${small.roomTokens.toLocaleString("en")} tokens.`;
    throw new AppError("too_large", `${why} Shorten it, or leave that slot out.`);
  }
}

/** A run and its estimate both start here. It stores nothing, and refuses what could not be run. */
export async function planRun(runtime: Runtime, scope: Scope, question: HubQuestion, turn?: AskingTurn) {
  const [{ slots, redact }, standing, runLimit, { history, rules, marked, ...place }] = await Promise.all([
    resolveSlots(runtime, scope),
    readStanding(scope, turn?.turnId),
    turn?.runId ? readRunLimit(scope, turn.runId) : [],
    readBackground(scope, question, turn?.answerSoFar),
  ]);
  if (isBarred(standing.terms, "hub")) throw toolsBarred("hub");
  const lineUp = tidyLineUp(question, redact);
  const configs = membersOf(lineUp).map(({ slot }) => requireSlot(slots, slot));
  const models = await Promise.all(configs.map((config) => openModel(runtime, config)));
  const names = nameSeats(configs.map(({ label, model }) => label || model));
  const prompt = redact(question.prompt);
  const budget = [...standing.budget, ...runLimit];
  const sharing = { budget, calls: mostAtOnce(lineUp), texts: [prompt, ...history.map(({ text }) => text)] };
  const seats = models.map((model, at) => {
    const usual = outputLimit(model, standing.settings.answerTokens);
    const outputTokens = fairOutput(model, usual, sharing);
    return {
      slot: model.slot,
      name: names[at] ?? model.slot,
      model: model.id,
      outputTokens,
      roomTokens: usableTokens(model, usual),
    };
  });
  const plan: Plan = {
    lineUp,
    prompt,
    seats,
    seed: randomUUID(),
    history,
    rules,
    marked,
    byAgent: turn !== undefined,
  };
  refuseIfTooLarge(plan);
  return { plan, place, models, budget, halt: standing.halt };
}

/** Calls no model. */
export async function estimateHubRun(user: UserRuntime, question: HubQuestion): Promise<HubEstimate> {
  const { plan, models, budget } = await planRun(user.runtime, user, question);
  // A run is likely to follow, and a process's first would wait for the runner to load.
  user.runtime.jobs.wake(user.userId);
  const left = moneyLimits(budget, { ownerPays: models.some(({ ownerPays }) => ownerPays) })
    // What the other users have spent is not a member's to know.
    .filter(({ scope }) => scope !== "instance")
    .map(({ most, spent }) => Math.max(0, most - spent));
  return {
    ...estimatePlan(plan, (slotIdx, usage) => models[slotIdx]?.costOf(usage) ?? null),
    leftMicros: left.length > 0 ? Math.min(...left) : null,
  };
}
