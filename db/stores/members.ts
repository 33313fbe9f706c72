import { and, asc, desc, eq, type SQLWrapper, sql } from "drizzle-orm";
import type { Plan } from "@/engine/billing/catalogue";
import type { StoredTerms, TermsPatch } from "@/engine/members/terms";
import { resolveSettings, type Settings } from "@/engine/settings/registry";
import { secondFactors, users } from "../schema/accounts";
import { billingAccounts } from "../schema/billing";
import { dailySpend } from "../schema/model-calls";
import { settings } from "../schema/settings";
import type { Change, Queries } from "../scope";
import { PLAN } from "./billing-accounts";
import { THIS_MONTH } from "./ledger";
import { isSuspended, userColumns } from "./users";

/** All that the owner is shown of a user. It reads no table that holds anybody's words. */
const memberColumns = {
  ...userColumns,
  createdAt: users.createdAt,
  suspended: isSuspended,
  terms: users.terms,
  plan: sql<Plan | null>`(select ${PLAN} from ${billingAccounts} where ${billingAccounts.userId} = "users"."id")`,
  hasSecondFactor: sql<boolean>`exists (select from ${secondFactors} factor
    where factor.user_id = "users"."id" and factor.confirmed_at is not null)`,
  costMicros: sql<number>`(select coalesce(sum(spent.owner_micros), 0) from ${dailySpend} spent
    where spent.user_id = "users"."id" and spent.day >= ${THIS_MONTH})`.mapWith(Number),
  /** Its place in the list, in microseconds, which a `Date` would round. */
  cursor: sql<string>`(extract(epoch from ${users.createdAt}) * 1000000)::bigint || '_' || ${users.id}`,
};

export interface MemberQuery {
  /** A part of the email. */
  q?: string;
  suspended?: boolean;
  order?: "oldest" | "newest";
  after?: string;
  limit?: number;
}

function beyond(cursor: string, isNewestFirst: boolean) {
  const cut = cursor.indexOf("_");
  const at = sql`timestamptz 'epoch' + ${`${cursor.slice(0, cut)} microseconds`}::interval`;
  return sql`(${users.createdAt}, ${users.id}) ${isNewestFirst ? sql`<` : sql`>`} (${at}, ${cursor.slice(cut + 1)})`;
}

export function selectMembers(db: Queries, { q, suspended, order, after, limit }: MemberQuery) {
  const direction = order === "newest" ? desc : asc;
  const found = db
    .select(memberColumns)
    .from(users)
    .where(
      and(
        q ? sql`strpos(${users.email}, ${q}) > 0` : undefined,
        suspended ? isSuspended : undefined,
        after ? beyond(after, order === "newest") : undefined,
      ),
    )
    .orderBy(direction(users.createdAt), direction(users.id));
  return limit === undefined ? found : found.limit(limit);
}

export async function findMember(db: Queries, id: string) {
  const [member] = await db.select(memberColumns).from(users).where(eq(users.id, id));
  return member;
}

export type MemberRow = NonNullable<Awaited<ReturnType<typeof findMember>>>;

export const countUsers = (db: Queries) => db.$count(users);

export const isUserSuspended = (userId: SQLWrapper) =>
  sql<boolean>`exists (select from ${users} holder where holder.id = ${userId} and holder.suspended_at is not null)`;

export function setSuspended({ db, userId, write }: Change, suspended: boolean): void {
  const suspendedAt = suspended ? sql`coalesce(${users.suspendedAt}, now())` : null;
  write(db.update(users).set({ suspendedAt }).where(eq(users.id, userId)));
}

export function patchTerms({ db, userId, write }: Change, patch: TermsPatch): void {
  // Even `null` ends what they had as a stranger.
  const asStranger = sql`(${users.terms} -> 'asStranger') - ${sql.param(Object.keys(patch))}::text[]`;
  const terms = sql<StoredTerms>`jsonb_strip_nulls(${users.terms} || ${JSON.stringify(patch)}::jsonb
    || jsonb_build_object('asStranger', ${asStranger}))`;
  write(db.update(users).set({ terms }).where(eq(users.id, userId)));
}

/** For a visitor who is nobody yet. */
export async function readOwnersSettings(db: Queries): Promise<Settings> {
  const [row] = await db
    .select({ changed: settings.changed })
    .from(settings)
    .innerJoin(users, eq(users.id, settings.userId))
    .where(eq(users.role, "owner"));
  return resolveSettings(row?.changed ?? {});
}
