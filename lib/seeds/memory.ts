import type { Change, Scope } from "@/db/scope";
import { readEngineState, saveEngineState } from "@/db/stores/engine-state";
import { readSealedSeeds, saveSealedSeed } from "@/db/stores/seeds";
import { NO_ACTIVITY, type SeedActivity } from "@/engine/seeds/activity";
import { cuesOf } from "@/engine/seeds/cues";
import { type Projections, startingProjections } from "@/engine/seeds/projections";
import { SEED_KINDS, type Seed } from "@/engine/seeds/seed";
import { seal, unsealAll } from "./seal";

/** All that a user's seeds are. */
export interface Memory {
  seeds: readonly Seed[];
  /** Those of an imported file, where they are not the user's starting ones. */
  imported: Projections | undefined;
  activity: SeedActivity;
}

export async function readMemory(scope: Scope): Promise<Memory> {
  const [rows, { seedActivity, seedProjections }] = await Promise.all([
    readSealedSeeds(scope, [...SEED_KINDS.keys()]),
    readEngineState(scope, ["seedActivity", "seedProjections"]),
  ]);
  return {
    seeds: unsealAll(scope.userId, rows),
    imported: seedProjections || undefined,
    activity: seedActivity ?? NO_ACTIVITY,
  };
}

export const projectionsOf = ({ userId }: Scope, { imported }: Pick<Memory, "imported">) =>
  imported ?? startingProjections(userId);

/** Writes what differs. Nothing in a `Memory` is changed in place, so identity tells. */
export function saveMemory(change: Change, before: Memory, after: Memory): void {
  const changed = after.seeds.filter((seed) => seed !== before.seeds[seed.index]);
  const reprojected = after.imported !== before.imported;
  for (const seed of changed) saveSealedSeed(change, seal(change.userId, seed));
  if (reprojected) saveEngineState(change, "seedProjections", after.imported ?? false);
  if (after.activity !== before.activity) saveEngineState(change, "seedActivity", after.activity);
  if (changed.length > 0 || reprojected)
    saveEngineState(change, "seedCues", {
      cues: cuesOf(after.seeds),
      imported: after.imported !== undefined,
    });
}
