import type { Section } from "@/engine/context/prompt-sizes";
import { skillNudge } from "@/engine/skills/finished-task";
import { traitNudge } from "@/engine/traits/nudge";
import type { TurnView } from "@/engine/turn/draft-round";
import { requestOf } from "./at-hand";

/** Tells the model that it can propose a skill or a trait, only in a turn where it might. */
export function nudgesFor<Context>({ settings, brief, history, journal }: TurnView<Context>): Section[] {
  if (brief.private) return [];
  return [
    ...(settings.traits && settings.traitProposals ? traitNudge(requestOf(history)) : []),
    ...(settings.skills && settings.skillProposals ? skillNudge(journal.parts) : []),
  ];
}
