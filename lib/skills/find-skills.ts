import type { Scope } from "@/db/scope";
import { readApprovedTexts } from "@/db/stores/skills";
import type { GuidancePart } from "@/engine/guidance/guidance";
import type { Settings } from "@/engine/settings/registry";
import type { FoundSkill, SkillsAtHand } from "@/engine/skills/bring-skills";
import { type Catalogue, type Match, matchSkills, miscallIn } from "@/engine/skills/catalogue";
import type { Surroundings } from "@/engine/skills/domains";
import { SKILL_LIMITS } from "@/engine/skills/skill";

interface Wanted {
  settings: Settings;
  catalogue: Catalogue;
  request: string;
  surroundings?: Surroundings;
  guidance?: GuidancePart;
}

async function withTexts(scope: Scope, matches: readonly Match[]): Promise<FoundSkill[]> {
  const texts = matches.length > 0 ? await readApprovedTexts(scope, matches) : [];
  return matches.flatMap((match) =>
    texts.filter(({ id }) => id === match.id).map((text) => ({ ...match, ...text })),
  );
}

/** The skills for one turn: those that its request triggers, or those that its guidance names already. */
export async function findSkills(scope: Scope, wanted: Wanted): Promise<SkillsAtHand> {
  const { settings, catalogue, request, surroundings = { filenames: [] }, guidance } = wanted;
  if (guidance) {
    const named = (settings.skills && guidance.skills?.brought) || [];
    return {
      found: await withTexts(
        scope,
        named.filter(({ name }) => !catalogue.barred?.has(name)),
      ),
    };
  }
  const matches = settings.skills ? matchSkills(catalogue, request, surroundings) : [];
  return {
    found: await withTexts(scope, matches.slice(0, SKILL_LIMITS.perTurn)),
    further: matches.slice(SKILL_LIMITS.perTurn).map(({ name }) => name),
    miscall: miscallIn(catalogue, request, settings.skills),
  };
}
