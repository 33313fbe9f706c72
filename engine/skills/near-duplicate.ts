import { countShared } from "@/engine/edcm/text/words";
import { termsOf } from "@/engine/search/terms";
import { isEveryday } from "./everyday-terms";

interface Described {
  name: string;
  description: string;
}

const ALIKE = 0.6;

const tellingTerms = ({ name, description }: Described) =>
  new Set(termsOf(`${name} ${description}`).filter((term) => !isEveryday(term)));

/** The skill that has the same name, or else the one whose telling words are most nearly the same, by their cosine. */
export function findNearDuplicate<Skill extends Described>(proposed: Described, skills: readonly Skill[]) {
  const own = tellingTerms(proposed);
  const likeness = (skill: Skill) => {
    if (skill.name === proposed.name) return Infinity;
    const other = tellingTerms(skill);
    return countShared(own, other) / Math.sqrt(own.size * other.size || 1);
  };
  return skills
    .map((skill) => ({ skill, alike: likeness(skill) }))
    .filter(({ alike }) => alike >= ALIKE)
    .sort((a, b) => b.alike - a.alike)[0]?.skill;
}
