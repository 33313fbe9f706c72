import { eq, sql } from "drizzle-orm";
import { secondFactors } from "../schema/accounts";
import type { Change, Scope } from "../scope";

export type SecondFactor = typeof secondFactors.$inferSelect;

const own = ({ userId }: Scope) => eq(secondFactors.userId, userId);

/** Also one that is not confirmed yet. */
export async function findSecondFactor(scope: Scope): Promise<SecondFactor | undefined> {
  const [factor] = await scope.db.select().from(secondFactors).where(own(scope));
  return factor;
}

export function putSecondFactor({ db, userId, write }: Change, sealedSecret: string): void {
  write(
    db
      .insert(secondFactors)
      .values({ userId, sealedSecret })
      .onConflictDoUpdate({ target: secondFactors.userId, set: { sealedSecret } }),
  );
}

/** It counts from the first such write on. */
export function updateSecondFactor(
  change: Change,
  fields: Partial<Pick<SecondFactor, "lastStep" | "recoveryHashes">>,
): void {
  const confirmedAt = sql`coalesce(${secondFactors.confirmedAt}, now())`;
  change.write(
    change.db
      .update(secondFactors)
      .set({ ...fields, confirmedAt })
      .where(own(change)),
  );
}

export function deleteSecondFactor(change: Change): void {
  change.write(change.db.delete(secondFactors).where(own(change)));
}
