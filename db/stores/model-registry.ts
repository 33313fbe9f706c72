import { and, asc, eq } from "drizzle-orm";
import { modelRegistry } from "../schema/brain";
import type { Change, Scope } from "../scope";

export type RegistryRow = Omit<typeof modelRegistry.$inferSelect, "userId">;

export async function readRegistryRows({ db, userId }: Scope): Promise<RegistryRow[]> {
  const rows = await db
    .select()
    .from(modelRegistry)
    .where(eq(modelRegistry.userId, userId))
    .orderBy(asc(modelRegistry.id));
  return rows.map(({ userId: _, ...row }) => row);
}

export function putRegistryRow(change: Change, row: RegistryRow): void {
  change.write(
    change.db
      .insert(modelRegistry)
      .values({ ...row, userId: change.userId })
      .onConflictDoUpdate({ target: [modelRegistry.userId, modelRegistry.id], set: row }),
  );
}

export function removeRegistryRow(change: Change, id: string): void {
  const { db, userId } = change;
  change.write(
    db.delete(modelRegistry).where(and(eq(modelRegistry.userId, userId), eq(modelRegistry.id, id))),
  );
}
