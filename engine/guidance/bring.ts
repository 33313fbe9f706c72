import type { Section } from "@/engine/context/prompt-sizes";
import { windowOf } from "@/engine/context/window";
import { describeRecalled, pickRecalled } from "@/engine/search/bring-recalled";
import { bringSeeds } from "@/engine/seeds/bring-seeds";
import { describeSeeds } from "@/engine/seeds/describe-seeds";
import { describeSkills, pickSkills } from "@/engine/skills/bring-skills";
import type { TurnView } from "@/engine/turn/draft-round";
import { type GuidancePart, guidanceOf } from "./guidance";
import { nudgesFor } from "./nudges";

/** Of the smallest window that the turn may be sent to. */
const MOST_OF_A_WINDOW = 1 / 16;
const MOST_FOR_SKILLS = 1 / 8;

/** A setting's tokens, or fewer if a model could not spare them. */
const allowanceOf = <Context>({ models }: TurnView<Context>, tokens: number, share = MOST_OF_A_WINDOW) =>
  Math.min(tokens, ...models.map((model) => Math.floor(windowOf(model) * share)));

/** Chooses what is brought into a turn from memory. */
export function bring<Context>(turn: TurnView<Context>, chosen: GuidancePart): GuidancePart {
  const items = pickRecalled(turn.lookup?.found?.items ?? [], allowanceOf(turn, turn.settings.recallTokens));
  const seeds = bringSeeds(turn, chosen, allowanceOf(turn, turn.settings.seedTokens));
  return {
    ...chosen,
    seeds: seeds.seeding,
    recalled: items.length > 0 ? items.map(({ ref }) => ref) : undefined,
    skills: pickSkills(
      turn.lookup?.found?.skills,
      allowanceOf(turn, turn.settings.skillTokens, MOST_FOR_SKILLS),
    ),
    untrusted: seeds.untrusted || items.some(({ untrusted }) => untrusted) || undefined,
  };
}

/** The words of what was chosen. What has since been deleted, or saved as a secret, is left out. */
export function broughtSections<Context>(turn: TurnView<Context>): Section[] {
  const guidance = guidanceOf(turn.staged?.answer ?? turn.journal.parts);
  if (!guidance) return [];
  return [
    ...describeSeeds(turn.lookup?.found?.seeds, guidance.seeds),
    ...describeRecalled(turn.lookup?.found?.items ?? [], guidance.recalled ?? []),
    ...describeSkills(turn.lookup?.found?.skills, guidance.skills),
    ...(turn.staged ? [] : nudgesFor(turn)),
  ].map((section) => ({ ...section, text: turn.redact(section.text) }));
}
