import type { Charter } from "@/engine/jobs/run";
import type { Bindings } from "./binding";
import { Layers } from "./layers";
import { type Item, isIncluded, type Lists, type Resolution } from "./resolution";
import { resolveCapabilities, type ToolsAtHand } from "./resolve-capabilities";
import { type ContextAtHand, resolveContext } from "./resolve-context";
import { resolveSkills, type SkillsInForce } from "./resolve-skills";
import type { Origin } from "./scope";

/** What the user has, wherever the turn is held. */
export interface Available extends ToolsAtHand {
  context: ContextAtHand;
  skills: SkillsInForce;
}

export interface Flow {
  /** It may change something. */
  writeLike: boolean;
  charter?: Charter | null;
}

const sorted = <Each extends Item>(items: Each[]): Lists<Each> => ({
  included: items.filter(isIncluded),
  excluded: items.filter((item) => !isIncluded(item)),
});

/** What applies in a place, and why. Turns, the tool door and the console's preview all ask this. */
export function resolve(
  origin: Origin,
  { bindings, profiles }: Bindings,
  available: Available,
  { writeLike, charter }: Flow,
): Resolution {
  const layers = new Layers(origin, bindings);
  return {
    origin,
    routing_status: layers.unmapped ? "unmapped" : "matched",
    effective_context: sorted(resolveContext(layers, available.context, profiles)),
    effective_skills: sorted(resolveSkills(layers, available.skills, writeLike)),
    effective_capabilities: sorted(resolveCapabilities(layers, available, charter)),
  };
}
