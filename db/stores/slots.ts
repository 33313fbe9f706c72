import { and, eq, or, sql } from "drizzle-orm";
import { prepared } from "../prepared";
import { users } from "../schema/accounts";
import { settings } from "../schema/settings";
import { slots } from "../schema/slots";
import type { Change, Scope } from "../scope";

export type SlotRow = typeof slots.$inferSelect;

const ownAndOwners = prepared((db) =>
  db
    .select({
      id: users.id,
      role: users.role,
      terms: users.terms,
      rule: sql<string[] | null>`${settings.changed} -> 'barredSlots'`,
      row: slots,
    })
    .from(users)
    .leftJoin(settings, eq(settings.userId, users.id))
    .leftJoin(slots, eq(slots.userId, users.id))
    .where(or(eq(users.id, sql.placeholder("userId")), sql`${users.role} = 'owner'`)),
);

/** The user's own slots and, since members may use them, the owner's. `barred` are those of the owner's that this user may not. */
export async function readSlotRows({ db, userId }: Scope) {
  const found = await ownAndOwners(db).execute({ userId });
  const own = found.find(({ id }) => id === userId);
  const owner = found.find(({ role }) => role === "owner");
  const isOwner = own?.role === "owner";
  return {
    isOwner,
    barred: isOwner ? [] : (own?.terms.barredSlots ?? owner?.rule ?? []),
    rows: found.flatMap(({ row }) => row ?? []),
  };
}

export function putSlot(change: Change, row: Omit<SlotRow, "userId">): void {
  change.write(
    change.db
      .insert(slots)
      .values({ ...row, userId: change.userId })
      .onConflictDoUpdate({ target: [slots.userId, slots.slot], set: row }),
  );
}

export function removeSlot(change: Change, slot: string): void {
  change.write(change.db.delete(slots).where(and(eq(slots.userId, change.userId), eq(slots.slot, slot))));
}
