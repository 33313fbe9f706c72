import { and, eq } from "drizzle-orm";
import type { SavedLineUp } from "@/engine/hub/views";
import { hubLineUps as lineUps } from "../schema/hub";
import type { Change, Scope } from "../scope";

/** Oldest first. */
export const readLineUps = ({ db, userId }: Scope): Promise<SavedLineUp[]> =>
  db
    .select({ id: lineUps.id, name: lineUps.name, lineUp: lineUps.lineUp })
    .from(lineUps)
    .where(eq(lineUps.userId, userId))
    .orderBy(lineUps.createdAt, lineUps.id);

export function putLineUp(change: Change, saved: SavedLineUp): void {
  change.write(
    change.db
      .insert(lineUps)
      .values({ ...saved, userId: change.userId })
      .onConflictDoUpdate({ target: [lineUps.userId, lineUps.name], set: { lineUp: saved.lineUp } }),
  );
}

export function removeLineUp(change: Change, id: string): void {
  change.write(change.db.delete(lineUps).where(and(eq(lineUps.id, id), eq(lineUps.userId, change.userId))));
}
