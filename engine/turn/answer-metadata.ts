import { brainOf } from "@/engine/brain/parts";
import { guidanceOf } from "@/engine/guidance/guidance";
import { CORRECT_FACT, REMEMBER } from "@/engine/memory/fact";
import { addMetered, type Metered, NOTHING_METERED } from "@/engine/model/usage";
import { attributionOf } from "@/engine/seeds/seeding";
import { skillsUsed } from "@/engine/skills/skills-used";
import type { AnswerMetadata, TurnOutcome } from "./chat-message";
import {
  type AnswerPart,
  allCallsOf,
  isRoundPart,
  isToolPart,
  type RoundPart,
  type ToolPart,
  withAgentParts,
} from "./entry";

/** By the provider's own count, where there is one. */
function contextAfter({ context, metered }: RoundPart): AnswerMetadata["context"] {
  if (!context) return undefined;
  const counted = metered && !metered.estimated && metered.usage.input + metered.usage.output;
  return { usedTokens: counted || context.estimate, windowTokens: context.window };
}

/** All that an answer used: its rounds, its charges and its sub-agents'. */
export function meteredOf(parts: readonly AnswerPart[]): Metered {
  return withAgentParts(parts)
    .map((part) => ("metered" in part && part.metered) || NOTHING_METERED)
    .reduce(addMetered, NOTHING_METERED);
}

function memoryOf(parts: readonly AnswerPart[]): AnswerMetadata["memory"] {
  const { recalled: items = [], seeds } = guidanceOf(parts) ?? {};
  const recalled = items.length + (seeds?.injected.flatMap(({ lines }) => lines).length ?? 0);
  const saves = ({ name, state }: ToolPart) =>
    state === "done" && (name === REMEMBER || name === CORRECT_FACT);
  const saved = allCallsOf(parts).filter(saves).length;
  return recalled + saved > 0 ? { recalled, saved } : undefined;
}

export function answerMetadata(parts: readonly AnswerPart[], outcome: TurnOutcome | null): AnswerMetadata {
  if (parts[0]?.type === "imported") return { importedFrom: parts[0].from, outcome: outcome ?? undefined };
  if (parts[0]?.type === "hub") {
    const { runId, slot, model, costMicros, estimated } = parts[0];
    return { hubRun: runId, slot, model, costMicros, estimated, outcome: outcome ?? undefined };
  }
  const rounds = parts.filter(isRoundPart);
  const last = rounds.at(-1);
  const all = withAgentParts(parts);
  const skills = skillsUsed(parts);
  const { usage, costMicros, estimated } = meteredOf(parts);
  return {
    slot: last?.slot,
    preset: brainOf(parts)?.name,
    model: last?.model,
    inputTokens: usage.input,
    outputTokens: usage.output,
    costMicros,
    estimated,
    wrote: all.some((part) => isToolPart(part) && part.wrote) || undefined,
    context: last && contextAfter(last),
    savedTokens: {
      shaped: all.filter(isToolPart).reduce((sum, { savedTokens = 0 }) => sum + savedTokens, 0),
      pruned: all
        .filter(isRoundPart)
        .reduce((sum, { state, context }) => sum + (state === "done" ? (context?.pruned ?? 0) : 0), 0),
      cached: usage.cacheRead,
    },
    surface: guidanceOf(parts)?.place?.surface,
    directives: guidanceOf(parts)?.edcm?.fired,
    skills: skills.length > 0 ? skills : undefined,
    memory: memoryOf(parts),
    attribution: attributionOf(guidanceOf(parts)?.seeds),
    outcome: outcome ?? undefined,
  };
}
