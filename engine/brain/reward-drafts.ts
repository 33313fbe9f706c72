import { rewardOf } from "@/engine/bandit/reward";
import { meteredOf } from "@/engine/turn/answer-metadata";
import { type AnswerPart, isRoundPart } from "@/engine/turn/entry";
import { isStagePart, stands } from "./parts";

/** What each draft earns its model: what an answer would, less up to half for the user's rules that it broke. */
export function rewardDrafts(
  parts: readonly AnswerPart[],
  isBlameless: (parts: readonly AnswerPart[]) => boolean,
): { slot: string; reward: number }[] {
  return parts.filter(isStagePart).flatMap((stage) => {
    const { role, slot, agent, metrics, timedOut } = stage;
    const round = agent.parts.findLast(isRoundPart);
    const judged = stands(stage) || timedOut || round?.state === "failed";
    if (role !== "draft" || !round || !judged || isBlameless(agent.parts)) return [];
    const { startedAt = 0, endedAt = startedAt } = round;
    const earned = rewardOf({
      outcome: stands(stage) ? "done" : "failed",
      toolSuccess: 1,
      seconds: Math.max(endedAt - startedAt, 0) / 1000,
      costMicros: meteredOf(agent.parts).costMicros,
    });
    return { slot, reward: earned * (1 - (metrics?.CM ?? 0) / 2) };
  });
}
