import { compareOperators } from "@/engine/edcm/operators";
import { operatorsIn } from "@/engine/edcm/operators-in";
import { watchAfter } from "@/engine/edcm/watch";
import { guidanceOf, isGuidancePart } from "@/engine/guidance/guidance";
import { asModelReads } from "@/engine/hooks/amend-history";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { type AnswerPart, textOf } from "@/engine/turn/entry";
import { stepsOf } from "@/engine/why/steps";
import { stepsOfKind } from "@/engine/why/timeline";
import type { Comparison, Side } from "./comparison";
import { NOT_IN_THE_RECORD } from "./record";
import type { Scene } from "./replay-turn";

/** Measured afresh, since the original may be older than EDCM, or have been read under other settings. */
function metricsWith(scene: Scene, said: readonly AnswerPart[]): Side["metrics"] {
  const parts = said.filter((part) => !isGuidancePart(part));
  const history = [
    ...asModelReads(scene.history, parts),
    { id: scene.id, role: "assistant", parts, outcome: null } as const,
  ];
  return watchAfter({ ...scene, history }, { before: {} }).after ?? {};
}

function sideOf(scene: Scene, parts: readonly AnswerPart[]): Side {
  const steps = stepsOf(parts, 0);
  const own = steps.filter(({ depth }) => depth === 0);
  const rounds = stepsOfKind(own, "model");
  const { usage, costMicros, estimated } = meteredOf(parts);
  return {
    slot: rounds.at(-1)?.slot,
    model: rounds.at(-1)?.model,
    text: textOf(parts),
    promptTokens: rounds[0]?.prompt?.tokens,
    directives: guidanceOf(parts)?.edcm?.fired?.map(({ directive }) => directive) ?? [],
    metrics: metricsWith(scene, parts),
    calls: stepsOfKind(own, "tool").map(({ tool, summary, state, approval, output }) => ({
      ...{ tool, summary, state },
      asked: approval !== undefined,
      notInRecord: output === NOT_IN_THE_RECORD,
    })),
    notices: stepsOfKind(own, "notice").map(({ level, code, text }) => ({ level, code, text })),
    modelMs: own.reduce(
      (sum, { kind, durationMs }) => sum + (kind === "model" || kind === "charge" ? (durationMs ?? 0) : 0),
      0,
    ),
    inputTokens: usage.input,
    outputTokens: usage.output,
    costMicros,
    estimated,
  };
}

/** Both answers are measured in the same conversation and by the same rules. */
export function compareAnswers(scene: Scene, replayed: readonly AnswerPart[]): Comparison {
  const [original, replay] = [sideOf(scene, scene.original), sideOf(scene, replayed)];
  const [before, after] = [operatorsIn(original.text), operatorsIn(replay.text)];
  if (!before || !after) return { original, replay, operators: null };
  const { delta, decision, contested } = compareOperators(before, after);
  return { original, replay, operators: { delta, decision, contested } };
}
