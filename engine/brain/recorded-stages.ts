import type { AnswerPart } from "@/engine/turn/entry";
import { isLast } from "./preset";

/**
 * An answer's stages, for a replay to start from. Only the last stage runs again, on the replay's slot, so the
 * others keep their words and lose their costs.
 */
export function recordedStages(original: readonly AnswerPart[]): AnswerPart[] {
  const firstRound = original.findIndex(({ type }) => type === "round");
  return original.slice(0, Math.max(firstRound, 0)).flatMap((part): AnswerPart | AnswerPart[] => {
    if (part.type === "brain")
      return { ...part, stages: part.stages.filter(isLast).map((stage) => ({ ...stage, slot: null })) };
    if (part.type === "stage") {
      const parts = part.agent.parts.filter(({ type }) => type === "text");
      return { ...part, agent: { ...part.agent, parts } };
    }
    return part.type === "tool" ? part : [];
  });
}
