import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { Incidents } from "@/engine/surfaces/fault";
import { SURFACE_LIMITS, type Surface } from "@/engine/surfaces/surface";
import { prepared } from "../prepared";
import { surfaceBots } from "../schema/surfaces";
import type { Change, Queries } from "../scope";

const NEW_LEASE = sql.raw(`now() + interval '${SURFACE_LIMITS.leaseMs} milliseconds'`);
const lapsed = sql<boolean>`${surfaceBots.leaseUntil} <= clock_timestamp()`;

type Stored = typeof surfaceBots.$inferSelect;
export type BotRow = Stored & { lapsed: boolean };

/** Names one process's hold on a connection. */
export type BotLease = Pick<Stored, "surface" | "fence">;

const held = ({ surface, fence }: BotLease) =>
  and(eq(surfaceBots.surface, surface), eq(surfaceBots.fence, fence));

/** For a write to another table that only the holder may make. */
export const stillHeld = (lease: BotLease) => sql`exists (select from ${surfaceBots} where ${held(lease)})`;

const all = prepared((db) => db.select({ ...getTableColumns(surfaceBots), lapsed }).from(surfaceBots));

export const readBots = (db: Queries): Promise<BotRow[]> => all(db).execute();

export const findBot = async (db: Queries, surface: Surface) =>
  (await readBots(db)).find((row) => row.surface === surface);

/** All that was known of another set-up is dropped. */
export function saveBot(
  change: Change,
  surface: Surface,
  setup: Pick<Stored, "sealedSetup" | "setupDigest" | "identity">,
): void {
  const set = { ...setup, state: "connecting" as const, problem: null, kept: null, incidents: {} };
  change.write(
    change.db
      .insert(surfaceBots)
      .values({ surface, ...set })
      .onConflictDoUpdate({ target: surfaceBots.surface, set }),
  );
}

/** Takes the connection, unless another process holds it. */
export async function claimBot(
  db: Queries,
  surface: Surface,
  setupDigest: string,
): Promise<Stored | undefined> {
  const unlessChanged = (name: "identity" | "kept") =>
    sql`case when ${surfaceBots.setupDigest} = ${setupDigest} then ${surfaceBots[name]} end`;
  const taken = { setupDigest, leaseUntil: NEW_LEASE, state: "connecting" as const, problem: null };
  const [row] = await db
    .insert(surfaceBots)
    .values({ surface, fence: 1, ...taken })
    .onConflictDoUpdate({
      target: surfaceBots.surface,
      set: {
        ...taken,
        fence: sql`${surfaceBots.fence} + 1`,
        identity: unlessChanged("identity"),
        kept: unlessChanged("kept"),
      },
      setWhere: lapsed,
    })
    .returning();
  return row;
}

/** False if another process has taken it. */
export async function renewBot(db: Queries, lease: BotLease): Promise<boolean> {
  const { rowCount } = await db.update(surfaceBots).set({ leaseUntil: NEW_LEASE }).where(held(lease));
  return rowCount === 1;
}

export async function releaseBot(db: Queries, lease: BotLease): Promise<void> {
  await db.update(surfaceBots).set({ leaseUntil: sql`now()` }).where(held(lease));
}

/** Changes nothing once another process holds the connection, or the owner has saved another set-up. */
export async function updateBot(
  db: Queries,
  lease: BotLease & { setupDigest: string },
  fields: Partial<Pick<Stored, "state" | "problem" | "identity" | "kept">>,
): Promise<void> {
  await db
    .update(surfaceBots)
    .set(fields)
    .where(and(held(lease), eq(surfaceBots.setupDigest, lease.setupDigest)));
}

/** Adds to the counts, which any process may do. */
export async function addIncidents(db: Queries, surface: Surface, incidents: Incidents): Promise<void> {
  const summed = sql`(
    select jsonb_object_agg(key, value || jsonb_build_object('count',
      (value ->> 'count')::bigint + coalesce((${surfaceBots.incidents} -> key ->> 'count')::bigint, 0)))
    from jsonb_each(${JSON.stringify(incidents)}::jsonb))`;
  await db
    .update(surfaceBots)
    .set({ incidents: sql`(${surfaceBots.incidents}::jsonb || ${summed})::json` })
    .where(eq(surfaceBots.surface, surface));
}
