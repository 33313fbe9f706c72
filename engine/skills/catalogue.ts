import { domainsOf, type Surroundings, toDomain } from "./domains";
import { toPhrase } from "./keywords";
import { indexMeanings, type MeaningIndex, scoreMeanings } from "./meaning";
import { calledName, isRootFolder } from "./name";
import { type SkillFields, type SkillStatus, TRIGGERS, type Trigger } from "./skill";
import { isByNameOnly, tagsOf, triggersOf } from "./triggers";

export interface Listed {
  id: string;
  name: string;
  status: SkillStatus;
  /** Only a skill that is in force has one, so no other skill's words can get from here into a prompt. */
  inForce: { version: number; description: string; metadata: SkillFields["metadata"] } | undefined;
}

interface Usable {
  id: string;
  name: string;
  version: number;
  description: string;
  tags: string[];
  byNameOnly: boolean;
  byMeaning: boolean;
  phrases: string[];
  domains: string[];
}

/** One user's skills, ready to be matched against requests. */
export interface Catalogue {
  statuses: Map<string, SkillStatus>;
  usable: Usable[];
  meanings: MeaningIndex;
  /** The names of those that the turn's place does not permit. */
  barred?: Pick<ReadonlySet<string>, "has">;
}

export interface Match {
  id: string;
  name: string;
  version: number;
  by: Trigger;
}

/** A `/name` that brought no skill, and why. */
export interface Miscall {
  name: string;
  status: Exclude<SkillStatus, "approved"> | "unknown" | "off" | "barred";
}

/** Of a long message only the start and the end are read, where people say what they want. */
const [HEAD_CHARS, TAIL_CHARS] = [1200, 400];
/** A skill that fits far worse than the best one is not brought along with it. */
const SHARE_OF_BEST = 0.7;

export function catalogueOf(skills: readonly Listed[]): Catalogue {
  const usable = skills.flatMap(({ id, name, inForce }): Usable[] => {
    if (!inForce) return [];
    const { version, description, metadata } = inForce;
    const { meaning, keywords, domains } = triggersOf(metadata);
    const triggers = {
      byNameOnly: isByNameOnly(metadata),
      byMeaning: meaning,
      phrases: keywords.map(toPhrase).filter(Boolean),
      domains: domains.map(toDomain),
    };
    return [{ id, name, version, description, tags: tagsOf(metadata), ...triggers }];
  });
  const statuses = new Map(skills.map(({ name, status }) => [name, status]));
  return { statuses, usable, meanings: indexMeanings(usable) };
}

/** Every skill whose trigger fires, the most certain first. */
export function matchSkills(
  { usable, meanings, barred }: Catalogue,
  message: string,
  around: Surroundings,
): Match[] {
  if (usable.length === 0) return [];
  const isLong = message.length > HEAD_CHARS + TAIL_CHARS;
  const request = isLong ? `${message.slice(0, HEAD_CHARS)}\n${message.slice(-TAIL_CHARS)}` : message;
  const called = calledName(message);
  const phrase = usable.some(({ phrases }) => phrases.length > 0) ? toPhrase(request) : "";
  const domains = usable.some(({ domains }) => domains.length > 0) ? domainsOf(request, around) : new Set();
  const scores = scoreMeanings(meanings, request);
  const isCalled = usable.some(({ name }) => name === called);
  const competes = (skill: Usable | undefined) => skill?.byMeaning && !barred?.has(skill.name);
  const best = Math.max(...[...scores].map(([at, score]) => (competes(usable[at]) ? score : 0)));

  function triggerOf(skill: Usable, score: number): Trigger | undefined {
    if (barred?.has(skill.name)) return undefined;
    if (skill.name === called) return "name";
    if (skill.phrases.some((keyword) => phrase.includes(keyword))) return "keyword";
    if (skill.domains.some((domain) => domains.has(domain))) return "domain";
    // Who has named a skill wants no guess beside it.
    return skill.byMeaning && !isCalled && score >= Math.max(1, best * SHARE_OF_BEST) ? "meaning" : undefined;
  }

  const order = Object.keys(TRIGGERS);
  return usable
    .flatMap((skill, at) => {
      const score = scores.get(at) ?? 0;
      const by = triggerOf(skill, score);
      return by ? { skill, by, score } : [];
    })
    .sort((a, b) => order.indexOf(a.by) - order.indexOf(b.by) || b.score - a.score)
    .map(({ skill: { id, name, version }, by }) => ({ id, name, version, by }));
}

export function miscallIn(
  { statuses, barred }: Catalogue,
  message: string,
  isOn: boolean,
): Miscall | undefined {
  const name = calledName(message);
  if (!name) return undefined;
  const status = statuses.get(name);
  if (!status) return isOn && !isRootFolder(name) ? { name, status: "unknown" } : undefined;
  if (!isOn) return { name, status: "off" };
  if (barred?.has(name)) return { name, status: "barred" };
  return status === "approved" ? undefined : { name, status };
}

/** For the agent's own search: whatever shares a word, best first. */
export function searchCatalogue({ usable, meanings, barred }: Catalogue, query: string): Usable[] {
  const phrase = toPhrase(query);
  const scores = scoreMeanings(meanings, query);
  const scoreOf = (skill: Usable, at: number) =>
    (scores.get(at) ?? 0) + (skill.phrases.some((keyword) => phrase.includes(keyword)) ? 1 : 0);
  return usable
    .map((skill, at) => ({ skill, score: scoreOf(skill, at) }))
    .filter(({ skill, score }) => score > 0 && !skill.byNameOnly && !barred?.has(skill.name))
    .sort((a, b) => b.score - a.score)
    .map(({ skill }) => skill);
}
