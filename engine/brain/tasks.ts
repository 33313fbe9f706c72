import type { Decision } from "@/engine/edcm/operators";
import { RESEARCH_LIMITS } from "@/engine/research/sources";
import type { Findings } from "./findings";
import type { StageRole } from "./preset";

export const NOTHING_MORE = "NONE";

/** What each stage is told to do, after all that it is given to read. */
export const TASKS = {
  draft:
    "Write your own answer to the user's message. Another model reads it before the user does. You cannot call " +
    "tools in this step: where one is needed, say what it should do, and never make up its result.",
  critique:
    "Do not answer the user. List what is wrong, unsupported or missing in the work above, the most serious first.",
  plan:
    `Do not answer yet. Write up to ${RESEARCH_LIMITS.searches} web searches, one a line and nothing else, that ` +
    "together would find what is needed to answer the user's message.",
  followUp: `Search only for what the pages above leave open. If they are enough, write ${NOTHING_MORE}.`,
  read:
    `Do not answer yet. Choose up to ${RESEARCH_LIMITS.pages} of the search results above that are most worth ` +
    `reading, from different sites where you can. Write only their numbers, or ${NOTHING_MORE}.`,
  report:
    "Write a report that answers the user's message from the pages above: the answer first, then the detail that " +
    "the question deserves. After each claim put the number of the page that supports it, as [1]. Say where the " +
    "pages disagree, and what they leave open. A page that you fetch yourself is cited by a link. Any other " +
    "citation or link is removed. Write no list of sources.",
  unsourced:
    "The research found no page that could be read. Say so first. Then answer as far as you can, and cite only " +
    "pages that you fetch yourself.",
  polish: "Check the draft above, and answer the user with what holds of it.",
  merge:
    "Answer the user from the drafts above. Where they contradict each other on a fact, a figure or a " +
    "recommendation, say so, and name the model on each side, even if they read alike. Give each draft as much say " +
    "as its weight: where nothing settles a conflict, the heavier one prevails. No draft could use tools, so do " +
    "yourself whatever needs one.",
};

const BY_DISTANCE: Record<Decision, string> = {
  merge: "The drafts read alike: give one answer, and do not go through them in turn.",
  softfork: "The drafts read somewhat differently: give one answer, and then name briefly where they differ.",
  fork:
    "The drafts read very differently: do not blend them. Set out each position under its model's name, say " +
    "whether they differ in substance or only in manner, and then say which you would follow.",
};

export function taskFor(role: StageRole, { drafts, pages }: Findings, decision?: Decision): string[] {
  const merging = drafts.length > 1 ? [TASKS.merge, ...(decision ? [BY_DISTANCE[decision]] : [])] : [];
  if (role === "answer") return drafts.length === 1 ? [TASKS.polish] : merging;
  if (role === "report") return [pages.length > 0 ? TASKS.report : TASKS.unsourced, ...merging];
  return role === "plan" && pages.length > 0 ? [TASKS.plan, TASKS.followUp] : [TASKS[role]];
}
