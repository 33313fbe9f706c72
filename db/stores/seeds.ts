import { and, eq, sql } from "drizzle-orm";
import { prepared, preparedWrite } from "../prepared";
import { memorySeeds, type SealedSeed } from "../schema/seeds";
import type { Change, Scope } from "../scope";

const byIndexes = prepared((db) =>
  db
    .select({ index: memorySeeds.index, seed: memorySeeds.seed, hash: memorySeeds.hash })
    .from(memorySeeds)
    .where(
      and(
        eq(memorySeeds.userId, sql.placeholder("userId")),
        sql`${memorySeeds.index} = any(${sql.placeholder("indexes")})`,
      ),
    )
    .orderBy(memorySeeds.index),
);

export const readSealedSeeds = ({ db, userId }: Scope, indexes: readonly number[]): Promise<SealedSeed[]> =>
  byIndexes(db).execute({ userId, indexes });

const put = preparedWrite((db, row: typeof memorySeeds.$inferInsert) =>
  db
    .insert(memorySeeds)
    .values(row)
    .onConflictDoUpdate({
      target: [memorySeeds.userId, memorySeeds.index],
      set: { seed: sql`excluded.seed`, hash: sql`excluded.hash` },
    }),
);

export function saveSealedSeed(change: Change, sealed: SealedSeed): void {
  change.write(put({ userId: change.userId, ...sealed }));
}
