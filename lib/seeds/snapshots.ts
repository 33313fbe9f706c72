import { readSnapshots } from "@/db/stores/seed-snapshots";
import { notFound } from "@/engine/errors";
import { summaryOf } from "@/engine/seeds/seed";
import type { SnapshotView } from "@/engine/seeds/snapshot";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { changeMemory } from "./change-memory";
import { unsealAll } from "./seal";

/** Newest first. */
export async function listSnapshots(user: UserRuntime): Promise<SnapshotView[]> {
  await catchUp(user);
  return (await readSnapshots(user)).map(({ id, at, reason, requests, seeds }) => ({
    ...{ id, at: at.toISOString(), reason, requests },
    seeds: unsealAll(user.userId, seeds)
      .filter(({ lines }) => lines.length > 0)
      .map(({ index, label, lines }) => ({ index, label, summary: summaryOf(lines) })),
  }));
}

export const snapshotNow = (user: UserRuntime) =>
  changeMemory(user, (memory) => ({
    memory,
    action: "seeds.snapshot",
    summary: "You asked for a snapshot",
    snapshot: "manual",
  }));

/** Puts back the seeds and the projections. The count of requests and the tallies go on. */
export function rollBack(user: UserRuntime, id: number): Promise<void> {
  return changeMemory(user, async (memory, change) => {
    const snapshot = (await readSnapshots(change)).find((each) => each.id === id);
    if (!snapshot) throw notFound("snapshot");
    const seeds = unsealAll(change.userId, snapshot.seeds);
    return {
      memory: { ...memory, seeds, imported: snapshot.projections ?? undefined },
      action: "seeds.rolled_back",
      summary: `The seeds were rolled back to request ${snapshot.requests}`,
      facts: { snapshot: id },
      snapshot: "rollback",
    };
  });
}
