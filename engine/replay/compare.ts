import { evaluate } from "@/engine/edcm/evaluate";
import { METRIC_NAMES } from "@/engine/edcm/metric";
import { compareOperators, OPERATORS, operatorVector } from "@/engine/edcm/operators";
import { Reading } from "@/engine/edcm/reading";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { type AnswerPart, textOf } from "@/engine/turn/entry";
import { stepsOf } from "@/engine/why/steps";
import { stepsOfKind } from "@/engine/why/timeline";
import type { Comparison, Side } from "./comparison";
import { NOT_IN_THE_RECORD } from "./record";
import type { Scene } from "./replay-turn";

function metricsWith({ history }: Scene, parts: readonly AnswerPart[]): Side["metrics"] {
  const turns = [...history, { role: "assistant", parts }].map((entry) => ({
    actor: entry.role,
    text: textOf(entry.parts),
  }));
  const { metrics } = evaluate({ turns });
  return Object.fromEntries(
    METRIC_NAMES.flatMap((name) => (metrics[name].applicable ? [[name, metrics[name].value]] : [])),
  );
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
    directives: [],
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

function operatorsIn(text: string) {
  const vector = operatorVector([new Reading(text, "agent").words.operators]);
  return OPERATORS.some((name) => vector[name] > 0) ? vector : undefined;
}

/** Both answers are measured in the same conversation and by the same rules. */
export function compareAnswers(scene: Scene, replayed: readonly AnswerPart[]): Comparison {
  const [original, replay] = [sideOf(scene, scene.original), sideOf(scene, replayed)];
  const [before, after] = [operatorsIn(original.text), operatorsIn(replay.text)];
  if (!before || !after) return { original, replay, operators: null };
  const { delta, decision, contested } = compareOperators(before, after);
  return { original, replay, operators: { delta, decision, contested } };
}
