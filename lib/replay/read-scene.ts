import { readRules } from "@/db/stores/approvals";
import { readTree } from "@/db/stores/branches";
import { walkHistory } from "@/db/stores/history";
import { AppError } from "@/engine/errors";
import { guidanceOf } from "@/engine/guidance/guidance";
import { AUTO_SLOT } from "@/engine/model/slot";
import { pinsOnBranch, rulesInForce } from "@/engine/pins/pins";
import type { Scene } from "@/engine/replay/replay-turn";
import { settingsForReplay } from "@/engine/replay/settings";
import { barOf } from "@/engine/resolver/bar";
import { isRoundPart } from "@/engine/turn/entry";
import { pathTo } from "@/engine/turn/tree";
import { buildTimeline } from "@/engine/why/build-timeline";
import { requireConversation } from "@/lib/chat/require-conversation";
import { requireKey } from "@/lib/providers/resolve-slots";
import type { Caller } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { checkSettings } from "@/lib/settings/settings";
import { withAdded } from "@/lib/tools/registry";
import { readEngine } from "@/lib/triad/read-engine";
import { lookUp } from "@/lib/turns/look-up";
import { readTurnMaterial, type TurnMaterial } from "@/lib/turns/turn-material";
import { viewOf } from "@/lib/turns/wire-turn";
import { readTurn } from "@/lib/why/read-turn";
import type { AnswerRef } from "@/lib/why/schemas";
import type { ReplayChoices } from "./schemas";

/** No entry has this id, so no history is read. */
const NO_HISTORY = "";

function requireSlot({ slots, models }: TurnMaterial, slot: string): void {
  requireKey(slots, slot);
  const ready = [...models.map((model) => model.slot), AUTO_SLOT];
  if (!ready.includes(slot))
    throw new AppError("invalid", `slot: "${slot}" is not one of ${ready.join(", ")}.`);
}

/** The conversation as it stood when the answer was given, with today's slots and settings and the chosen changes. */
export async function readScene(caller: Caller, ref: AnswerRef, choices: ReplayChoices) {
  const turn = await readTurn(caller, ref);
  const { parts, outcome } = turn.answer;
  if (!outcome) throw new AppError("conflict", "This answer has not ended yet. Replay it once it has.");
  const round = parts.findLast(isRoundPart);
  const asked = turn.question.at(-1);
  if (!round || !asked)
    throw new AppError("conflict", "No model was asked for this answer, so there is nothing to replay.");

  const { startedAt, endedAt } = buildTimeline(turn);
  const [engine] = await Promise.all([readEngine(caller), checkSettings(caller, choices.settings ?? {})]);
  const [material, past, { pins }, tree, rules] = await Promise.all([
    readTurnMaterial(caller.runtime, caller, ref.id, NO_HISTORY),
    walkHistory(caller, ref.id, { from: asked.id, asOf: endedAt ?? undefined }),
    requireConversation(caller, ref.id),
    readTree(caller, ref.id),
    readRules(caller),
  ]);
  const slot = choices.slot ?? round.slot;
  requireSlot(material, slot);
  const settings = settingsForReplay(material.settings, choices.settings ?? {});
  const brief = {
    ...material.brief,
    instructions: settings.instructions,
    pins: rulesInForce(pinsOnBranch(pins, pathTo(tree, asked.id))),
  };
  const then = {
    history: past?.entries ?? [],
    summary: past?.summary,
    hasEarlier: past?.hasEarlier ?? false,
  };
  const guidance = guidanceOf(parts) ?? { type: "guidance" };
  // Under the answer's own id, by which the bandit draws.
  const view = viewOf(
    { id: ref.answerId, conversationId: ref.id, slot, origin: guidance.place },
    { ...material, ...then, brief, settings },
  );
  // What the answer was told of then, as far as it still exists. A new search would find what was said later.
  const found = await lookUp(caller, { ...view, request: "", guidance });
  const scene: Scene = {
    ...view,
    clock: { ...systemClock, today: () => startedAt.slice(0, 10) },
    budget: () => material.budget,
    lookup: { found, find: async () => found },
    original: parts,
    policy: {
      role: caller.user.role,
      rules,
      engine,
      bar: barOf(view.resolution, withAdded(material.addedTools)),
    },
  };
  return { scene, material };
}
