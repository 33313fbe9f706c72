import type { Scope } from "@/db/scope";
import { readEngineState } from "@/db/stores/engine-state";
import { readSealedSeeds } from "@/db/stores/seeds";
import { cuedBy } from "@/engine/seeds/cues";
import type { SeedsAtHand } from "@/engine/seeds/seeding";
import type { Wanted } from "@/lib/turns/look-up";
import { projectionsOf } from "./memory";
import { unseal } from "./seal";

/** Fetches the seeds that may bear on a request. If none may, there is no query. */
export async function findSeeds(scope: Scope, wanted: Wanted): Promise<SeedsAtHand | undefined> {
  const { settings, engineState, request, guidance } = wanted;
  const { seedCues } = engineState;
  if (!settings.memoryInjection || !seedCues) return undefined;
  const named = guidance && (guidance.seeds?.injected ?? []);
  const indexes = named?.map(({ index }) => index) ?? cuedBy(seedCues.cues, request);
  if (indexes.length === 0) return undefined;
  const [rows, stored] = await Promise.all([
    readSealedSeeds(scope, indexes),
    seedCues.imported ? readEngineState(scope, ["seedProjections"]) : undefined,
  ]);
  return {
    seeds: rows.map((row) => unseal(scope.userId, row)),
    projections: projectionsOf(scope, { imported: stored?.seedProjections || undefined }),
    only: named?.flatMap(({ lines }) => lines),
  };
}
