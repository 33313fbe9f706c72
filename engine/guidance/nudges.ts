import type { Section } from "@/engine/context/prompt-sizes";
import { skillNudge } from "@/engine/skills/finished-task";
import { SKILL_TOOLS } from "@/engine/skills/skill";
import { traitNudge } from "@/engine/traits/nudge";
import { PROPOSE_TRAIT } from "@/engine/traits/trait";
import type { TurnView } from "@/engine/turn/draft-round";
import { requestOf } from "./at-hand";

/** Tells the model that it can propose a skill or a trait, only in a turn where it might. */
export function nudgesFor<Context>({ brief, history, journal, tools }: TurnView<Context>): Section[] {
  if (brief.private) return [];
  const has = (name: string) => tools.some((tool) => tool.name === name);
  return [
    ...(has(PROPOSE_TRAIT) ? traitNudge(requestOf(history)) : []),
    ...(has(SKILL_TOOLS.propose) ? skillNudge(journal.parts) : []),
  ];
}
