import type { Change } from "@/db/scope";
import { readSnapshots, rewriteSnapshot } from "@/db/stores/seed-snapshots";
import { withoutLines } from "@/engine/seeds/lines";
import type { Line, Seed } from "@/engine/seeds/seed";
import { type Forgetter, isGone } from "@/lib/memory/forgetter";
import { readMemory, saveMemory } from "./memory";
import { seal, unsealAll } from "./seal";

/** Applies an erasure to the seeds of every snapshot, so that no rollback brings the words back. */
export async function eraseFromSnapshots(change: Change, erase: (seed: Seed) => Seed): Promise<void> {
  for (const snapshot of await readSnapshots(change)) {
    const before = unsealAll(change.userId, snapshot.seeds);
    const after = before.map(erase);
    // A damaged seed is written again too, since what cannot be read of it may hold the words.
    if (after.every((seed, at) => seed === before[at] && !seed.tampered)) continue;
    rewriteSnapshot(
      change,
      snapshot.id,
      after.map((seed) => seal(change.userId, seed)),
    );
  }
}

/** From the seeds as they stand, and from every snapshot. */
export async function eraseFromSeeds(change: Change, erase: (seed: Seed) => Seed): Promise<void> {
  const [memory] = await Promise.all([readMemory(change), eraseFromSnapshots(change, erase)]);
  saveMemory(change, memory, { ...memory, seeds: memory.seeds.map(erase) });
}

export const forgetSeeds: Forgetter = async (change, gone) => {
  const hasLostSource = ({ sources }: Line) =>
    sources.some(({ conversationId, messageId, answerId }) =>
      isGone(gone, conversationId, [messageId, answerId]),
    );
  const erase = (seed: Seed) => withoutLines(seed.tampered ? { ...seed } : seed, hasLostSource);
  await eraseFromSeeds(change, erase);
};
