import { and, eq, sql } from "drizzle-orm";
import type { EngineState } from "@/engine/guidance/engine-state";
import { prepared, preparedWrite } from "../prepared";
import { engineStates } from "../schema/engine";
import type { Change, Scope } from "../scope";

const byKeys = prepared((db) =>
  db
    .select({ key: engineStates.key, state: engineStates.state })
    .from(engineStates)
    .where(
      and(
        eq(engineStates.userId, sql.placeholder("userId")),
        sql`${engineStates.key} = any(${sql.placeholder("keys")})`,
      ),
    ),
);

export async function readEngineState<Key extends keyof EngineState>(
  { db, userId }: Scope,
  keys: readonly Key[],
): Promise<Partial<Pick<EngineState, Key>>> {
  const rows = await byKeys(db).execute({ userId, keys });
  return Object.fromEntries(rows.map(({ key, state }) => [key, state])) as Partial<Pick<EngineState, Key>>;
}

const put = preparedWrite((db, row: typeof engineStates.$inferInsert) =>
  db
    .insert(engineStates)
    .values(row)
    .onConflictDoUpdate({
      target: [engineStates.userId, engineStates.key],
      set: { state: sql`excluded.state` },
    }),
);

export function saveEngineState<Key extends keyof EngineState>(
  change: Change,
  key: Key,
  state: EngineState[Key],
): void {
  change.write(put({ userId: change.userId, key, state }));
}
