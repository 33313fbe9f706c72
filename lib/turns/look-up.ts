import type { Scope } from "@/db/scope";
import type { AtHand } from "@/engine/guidance/at-hand";
import type { GuidancePart } from "@/engine/guidance/guidance";
import type { Meaning } from "@/engine/search/meaning";
import type { Surroundings } from "@/engine/skills/domains";
import { recall } from "@/lib/search/recall";
import { findSeeds } from "@/lib/seeds/find-seeds";
import { findSkills } from "@/lib/skills/find-skills";
import type { TurnMaterial } from "./turn-material";

export interface Wanted extends Pick<TurnMaterial, "settings" | "engineState" | "catalogue"> {
  conversationId: string;
  request: string;
  meaning?: Meaning;
  surroundings?: Surroundings;
  /** Given once the turn has it. What it names is fetched, and nothing is searched for. */
  guidance?: GuidancePart;
}

/** All that a turn looks up for its request. It comes before the first token, so the reads go out together. */
export async function lookUp(scope: Scope, wanted: Wanted): Promise<AtHand> {
  const [items, seeds, skills] = await Promise.all([
    recall(scope, wanted),
    findSeeds(scope, wanted),
    findSkills(scope, wanted),
  ]);
  return { items, seeds, skills };
}
