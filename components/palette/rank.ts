import type { Choice, ChoiceGroup } from "./choice";

const MOST_IN_A_GROUP = 6;
const ABOVE_ANY_MATCH = 7;

const fold = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text: string) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** 0 unless every typed word is found. The title counts for more than the rest, and its start for most. */
function score({ title, detail = "", keywords = "", onlyFor }: Choice, typed: string): number {
  const wanted = wordsOf(typed);
  if (onlyFor) return onlyFor.test(wanted.join(" ")) ? ABOVE_ANY_MATCH : 0;
  if (wanted.length === 0) return Number(title.includes(typed));
  const [named, described] = [wordsOf(title), wordsOf(`${detail} ${keywords}`)];
  const [name, phrase] = [named.join(" "), wanted.join(" ")];
  const points = wanted.map((word) => {
    const begins = (other: string) => other.startsWith(word);
    return named.some(begins) ? 4 : name.includes(word) ? 2 : Number(described.some(begins));
  });
  const weakest = Math.min(...points);
  return weakest && weakest + Number(name.startsWith(phrase)) + Number(name === phrase);
}

/** The best few of each group, and the group with the best match first. Equals keep their order. */
export function rank(groups: ChoiceGroup[], typed: string): ChoiceGroup[] {
  return groups
    .map(({ name, choices }) => {
      const found = choices
        .map((choice) => ({ choice, points: score(choice, typed) }))
        .filter(({ points }) => points > 0)
        .sort((a, b) => b.points - a.points)
        .slice(0, MOST_IN_A_GROUP);
      return { name, best: found[0]?.points ?? 0, choices: found.map(({ choice }) => choice) };
    })
    .filter(({ best }) => best > 0)
    .sort((a, b) => b.best - a.best)
    .map(({ name, choices }) => ({ name, choices }));
}
