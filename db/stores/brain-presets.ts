import { and, asc, eq } from "drizzle-orm";
import type { Preset } from "@/engine/brain/preset";
import { brainPresets } from "../schema/brain";
import { conversations } from "../schema/conversations";
import type { Change, Scope } from "../scope";

/** Oldest first. */
export function readStoredPresets({ db, userId }: Scope): Promise<Preset[]> {
  const { id, name, description, stages, createdAt } = brainPresets;
  return db
    .select({ id, name, description, stages })
    .from(brainPresets)
    .where(eq(brainPresets.userId, userId))
    .orderBy(asc(createdAt), asc(id));
}

export function putPreset(change: Change, { id, name, description, stages }: Preset): void {
  const set = { name, description, stages };
  change.write(
    change.db
      .insert(brainPresets)
      .values({ ...set, id, userId: change.userId })
      .onConflictDoUpdate({ target: [brainPresets.userId, brainPresets.id], set }),
  );
}

export function removePreset(change: Change, id: string): void {
  const { db, userId } = change;
  change.write(db.delete(brainPresets).where(and(eq(brainPresets.userId, userId), eq(brainPresets.id, id))));
}

/** The conversations that were set to this preset go back to the default. */
export function unsetPreset(change: Change, id: string): void {
  const following = and(eq(conversations.userId, change.userId), eq(conversations.presetId, id));
  change.write(change.db.update(conversations).set({ presetId: null }).where(following));
}
