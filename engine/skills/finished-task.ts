import type { Section } from "@/engine/context/prompt-sizes";
import { MEMORY_TOOLS } from "@/engine/memory/fact";
import { READ_OUTPUT } from "@/engine/tools/shape-output";
import { PROPOSE_TRAIT } from "@/engine/traits/trait";
import { type AnswerPart, allCallsOf, isRoundPart, type ToolPart } from "@/engine/turn/entry";
import { SKILL_TOOLS } from "./skill";

const STEPS_TO_PROPOSE = 2;
/** More than a proposal needs, since a search and a fetch are two steps and seldom worth a skill. */
const STEPS_TO_NUDGE = 3;

/** These get no task done. */
const NOT_WORK: readonly string[] = [
  ...Object.values(SKILL_TOOLS),
  PROPOSE_TRAIT,
  ...MEMORY_TOOLS,
  READ_OUTPUT,
  "find_tools",
];

const workIn = (parts: readonly AnswerPart[]) =>
  allCallsOf(parts).filter(({ name }) => !NOT_WORK.includes(name));
const succeeded = ({ state }: ToolPart) => state === "done";

/** Why the answer in progress may not propose a skill, if it may not. */
export function whyNoProposal(parts: readonly AnswerPart[]): string | undefined {
  // The model had not seen this round's results when it wrote the proposal.
  const seen = parts.slice(0, Math.max(0, parts.findLastIndex(isRoundPart)));
  const work = workIn(seen);
  if (work.filter(succeeded).length < STEPS_TO_PROPOSE) {
    return (
      `A skill is drawn from a task of at least ${STEPS_TO_PROPOSE} successful steps in this same turn, and there is none. ` +
      "The user can write one under Account → Skills."
    );
  }
  if (!work.slice(-1).every(succeeded)) return "The task's last step did not succeed. Finish the task first.";
  const hasSearched = allCallsOf(seen).some((call) => call.name === SKILL_TOOLS.search && succeeded(call));
  return hasSearched
    ? undefined
    : `Call ${SKILL_TOOLS.search} first, and read what it finds: the skill may exist.`;
}

const NUDGE =
  "[a0p: if the next task succeeds by a method that the user is likely to need again, you may offer it as a skill " +
  `before you answer: find_tools gives you ${SKILL_TOOLS.search} and ${SKILL_TOOLS.propose}. Most tasks need none.]`;

/** Once given it stays for the turn, so that it costs the provider's cache only once. */
export const skillNudge = (parts: readonly AnswerPart[]): Section[] =>
  workIn(parts).filter(succeeded).length >= STEPS_TO_NUDGE ? [{ part: "skills", text: NUDGE }] : [];
