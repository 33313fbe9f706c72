import type { z } from "zod";
import { findVersion, readSkills, type StoredSkill } from "@/db/stores/skills";
import { AppError } from "@/engine/errors";
import { findNearDuplicate } from "@/engine/skills/near-duplicate";
import { SKILL_LIMITS, statusOf } from "@/engine/skills/skill";
import type { AddedSkill } from "@/engine/skills/views";
import { type Proposer, requireRemembered } from "@/lib/memory/proposer";
import { addVersion } from "./add-version";
import { documentOf } from "./author";
import type { newSkill } from "./schemas";
import { currentOf, pendingOf } from "./skills";

type Proposal = z.output<typeof newSkill> & { newVersion?: boolean };

// The model reads these, so they hold no word of a skill that is not in force, not even its name.
const WAITING = "A skill much like this one is waiting for the user's review already. Tell the user so.";
const DEPRECATED = "The user has deprecated a skill much like this one. Do not propose it again.";

/** The skill that the proposal is a new version of, if it is one. */
function skillToRevise(proposal: Proposal, skills: readonly StoredSkill[]): StoredSkill | undefined {
  const described = skills.map((skill) => ({ ...skill, description: currentOf(skill).description }));
  const alike = findNearDuplicate(proposal, described);
  if (!alike) return undefined;
  if (alike.deprecated) throw new AppError("conflict", DEPRECATED);
  if (statusOf(alike) === "pending" || pendingOf(alike)) throw new AppError("conflict", WAITING);
  if (proposal.newVersion && alike.name === proposal.name) return alike;
  throw new AppError(
    "conflict",
    `The skill ${alike.name} covers this already. If you can improve it, read it, and propose its whole new text ` +
      `with the name ${alike.name} and newVersion: true.`,
  );
}

export function proposeSkill(proposer: Proposer, proposal: Proposal): Promise<AddedSkill> {
  return proposer.user.change(async (change) => {
    const [origin, skills] = await Promise.all([requireRemembered(change, proposer), readSkills(change)]);
    if (skills.filter((skill) => pendingOf(skill)?.provenance === "drawn").length >= SKILL_LIMITS.proposals) {
      throw new AppError("conflict", `${SKILL_LIMITS.proposals} proposals are waiting for the user already.`);
    }
    const skill = skillToRevise(proposal, skills);
    const base = skill && (await findVersion(change, skill.id, currentOf(skill).version));
    const { name, newVersion: _, ...text } = proposal;
    const given = { document: documentOf(name, text, base), files: base?.files ?? [], ...origin };
    const added = addVersion(change, skill, skills.length, { ...given, provenance: "drawn" });
    if (added.result === "unchanged")
      throw new AppError("conflict", "The skill has had this very text already.");
    return added;
  });
}
