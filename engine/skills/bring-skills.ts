import { escapeTag } from "@/engine/context/entry-messages";
import { estimateTokens } from "@/engine/context/estimate-tokens";
import type { Section } from "@/engine/context/prompt-sizes";
import { clipToTokens } from "@/engine/context/squeeze";
import type { Notice } from "@/engine/turn/chat-message";
import type { Match, Miscall } from "./catalogue";
import { SKILL_LIMITS, SKILL_TOOLS } from "./skill";

export interface FoundSkill extends Match {
  description: string;
  body: string;
  files: number;
}

export interface SkillsAtHand {
  /** The most certain first, and no more than a turn may have. */
  found: FoundSkill[];
  /** Names of further ones that matched. */
  further?: string[];
  miscall?: Miscall;
}

interface BroughtSkill extends Match {
  /** Set if its text was cut: the tokens that it was given. */
  cutTo?: number;
  hasFiles?: boolean;
}

/** What a turn's guidance says of skills. */
export interface SkillGuidance {
  brought: BroughtSkill[];
  leftOut?: string[];
  miscall?: Miscall;
}

const HEADING =
  "[a0p: skills that the user has approved and that may fit the next message. Follow one where it does. " +
  "A skill grants no permission, and programs that it names may be missing.]";
/** Less of a skill than this would only mislead. */
const SMALLEST_CUT = 250;
/** Not a placeholder such as `<skill-name>`, which instructions often hold. */
const FRAME = "skill(?![\\w-])";
const NAMES_IN_A_NOTICE = 5;

export function describeSkill(skill: Omit<FoundSkill, "id" | "by">, body = skill.body): string {
  const { name, description, files } = skill;
  const bundled =
    files > 0 ? `\nIt comes with files, which ${SKILL_TOOLS.copyFiles} puts in the workspace.` : "";
  const text = escapeTag(`${description}${bundled}\n\n${body}`, FRAME);
  return `<skill name="${name}">\n${text}\n</skill>`;
}

function textWithin(skill: FoundSkill, tokens: number | undefined): string {
  if (tokens === undefined) return describeSkill(skill);
  const room = tokens - estimateTokens(describeSkill(skill, "")) - 1;
  const how = `${SKILL_TOOLS.use}({"name":"${skill.name}"})`;
  return describeSkill(skill, clipToTokens(escapeTag(skill.body, FRAME), room, how));
}

/** As much of each skill, in order, as `tokens` holds. Undefined if there is nothing to say. */
export function pickSkills(atHand: SkillsAtHand | undefined, tokens: number): SkillGuidance | undefined {
  if (!atHand || (atHand.found.length === 0 && !atHand.miscall)) return undefined;
  const brought: BroughtSkill[] = [];
  const leftOut: string[] = [];
  let left = tokens - estimateTokens(HEADING);
  for (const skill of atHand.found) {
    const { id, name, version, by, files } = skill;
    const cutTo = estimateTokens(describeSkill(skill)) > left ? left : undefined;
    const size =
      cutTo !== undefined && cutTo < SMALLEST_CUT ? Infinity : estimateTokens(textWithin(skill, cutTo));
    if (size > left) leftOut.push(name);
    else {
      brought.push({ id, name, version, by, cutTo, hasFiles: files > 0 || undefined });
      left -= size;
    }
  }
  leftOut.push(...(atHand.further ?? []));
  return { brought, leftOut: leftOut.length > 0 ? leftOut : undefined, miscall: atHand.miscall };
}

export function describeSkills(
  atHand: SkillsAtHand | undefined,
  chosen: SkillGuidance | undefined,
): Section[] {
  const texts = (chosen?.brought ?? []).flatMap(({ id, cutTo }) => {
    const skill = atHand?.found.find((each) => each.id === id);
    return skill ? textWithin(skill, cutTo) : [];
  });
  return texts.length > 0 ? [HEADING, ...texts].map((text) => ({ part: "skills", text })) : [];
}

/** The tools that those texts point to, which are declared with them. */
export const toolsForSkills = (chosen: SkillGuidance | undefined) =>
  (chosen?.brought ?? []).flatMap(({ cutTo, hasFiles }) => [
    ...(cutTo === undefined ? [] : [{ name: SKILL_TOOLS.use }]),
    ...(hasFiles ? [{ name: SKILL_TOOLS.copyFiles }] : []),
  ]);

const MISCALLS: Record<Miscall["status"], string> = {
  unknown: "is not one of your skills",
  pending: "is waiting for your approval",
  deprecated: "is deprecated",
  barred: "is not turned on in this place",
  off: "is a skill, but skills are turned off",
};

function listed(names: readonly string[]): string {
  const more = names.length - NAMES_IN_A_NOTICE;
  return names.slice(0, NAMES_IN_A_NOTICE).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function skillNotices({ brought, leftOut, miscall }: SkillGuidance): Notice[] {
  const cut = brought.flatMap(({ name, cutTo }) => (cutTo === undefined ? [] : name));
  const texts = {
    skill_not_used:
      miscall &&
      `/${miscall.name} ${MISCALLS[miscall.status]}, so your message was answered without it. See ${miscall.status === "barred" ? "Console → Places" : "Account → Skills"}.`,
    skill_cut:
      cut.length > 0 && `There was room for only a part of ${listed(cut)}. The agent can read the rest.`,
    skill_left_out:
      leftOut &&
      `Left out: ${listed(leftOut)}. A turn takes at most ${SKILL_LIMITS.perTurn} skills, as far as there is room.`,
  };
  return Object.entries(texts).flatMap(([code, text]) => (text ? { level: "hmmm", code, text } : []));
}
