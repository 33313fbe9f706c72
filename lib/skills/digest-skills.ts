import { addUses } from "@/db/stores/skills";
import { skillsUsed } from "@/engine/skills/skills-used";
import type { Digester } from "@/lib/digest/digester";

/** A use is an answer that was given the skill or read it. */
export const digestSkills: Digester = ({ change, turns }) => {
  const used = new Map<string, { uses: number; at: number }>();
  for (const { parts, endedAt } of turns) {
    for (const name of skillsUsed(parts))
      used.set(name, { uses: (used.get(name)?.uses ?? 0) + 1, at: endedAt });
  }
  for (const [name, { uses, at }] of used) addUses(change, name, uses, new Date(at));
};
