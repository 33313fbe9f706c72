import { and, asc, eq } from "drizzle-orm";
import { traits } from "../schema/traits";
import type { Change, Scope } from "../scope";

export type TraitRow = Omit<typeof traits.$inferSelect, "userId">;

const own = ({ userId }: Scope, id: string) => and(eq(traits.id, id), eq(traits.userId, userId));

/** Oldest first. */
export async function readTraits({ db, userId }: Scope): Promise<TraitRow[]> {
  const rows = await db
    .select()
    .from(traits)
    .where(eq(traits.userId, userId))
    .orderBy(asc(traits.createdAt), asc(traits.id));
  return rows.map(({ userId: _, ...row }) => row);
}

export function insertTrait(change: Change, trait: TraitRow): void {
  change.write(change.db.insert(traits).values({ ...trait, userId: change.userId }));
}

export function updateTrait(change: Change, id: string, fields: Partial<TraitRow>): void {
  change.write(change.db.update(traits).set(fields).where(own(change, id)));
}

export function removeTrait(change: Change, id: string): void {
  change.write(change.db.delete(traits).where(own(change, id)));
}
