import { randomUUID } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Change, Scope } from "@/db/scope";
import { saveEngineState } from "@/db/stores/engine-state";
import { readForCatalogue } from "@/db/stores/skills";
import { type Catalogue, catalogueOf } from "@/engine/skills/catalogue";
import { statusOf } from "@/engine/skills/skill";
import { clipLine } from "@/engine/text/clip";

const MOST_TERMS = 40_000;

/** By stamp. A stamp is one user's, and is replaced by every change, so nothing here is ever stale or another's. */
const known = new LRUCache<string, Catalogue>({
  maxSize: MOST_TERMS,
  sizeCalculation: ({ meanings, statuses }) => Math.min(1 + meanings.size + statuses.size, MOST_TERMS),
});

/** Whatever adds or removes a skill, or changes which version is in force, calls this. */
export const restamp = (change: Change) => saveEngineState(change, "skillsStamp", randomUUID());

export async function readCatalogue(scope: Scope): Promise<Catalogue> {
  const rows = await readForCatalogue(scope);
  return catalogueOf(
    rows.map(({ approved, ...skill }) => ({
      id: skill.id,
      name: skill.name,
      status: statusOf(skill),
      inForce:
        approved && !skill.deprecated ? { ...approved, metadata: approved.fields.metadata } : undefined,
    })),
  );
}

const EMPTY = catalogueOf([]);

/** No query while the user's skills stay as they are, and none ever for a user who has had no skill. */
export async function catalogueAt(scope: Scope, stamp: string | undefined): Promise<Catalogue> {
  if (!stamp) return EMPTY;
  const catalogue = known.get(stamp) ?? (await readCatalogue(scope));
  known.set(stamp, catalogue);
  return catalogue;
}

/** Those that `/name` can call. */
export async function listCallable(scope: Scope): Promise<{ name: string; description: string }[]> {
  return (await readCatalogue(scope)).usable.map(({ name, description }) => ({
    name,
    description: clipLine(description, 120),
  }));
}
