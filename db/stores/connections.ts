import { and, eq, getTableColumns, type SQLWrapper, sql } from "drizzle-orm";
import type { Service } from "@/engine/connections/connection";
import { connectionAttempts, connections, oauthApps } from "../schema/connections";
import type { Change, Queries, Scope } from "../scope";

export type ConnectionRow = Omit<typeof connections.$inferSelect, "userId" | "refreshingUntil">;

const { userId: _user, refreshingUntil, ...columns } = getTableColumns(connections);

const own = ({ userId }: Scope, service: Service) =>
  and(eq(connections.userId, userId), eq(connections.service, service));

/** A column for a query that is made anyway. */
export const connectedServices = (userId: SQLWrapper) =>
  sql<Service[]>`array(select c.service from ${connections} c where c.user_id = ${userId} and not c.ended)`;

export async function findConnection(scope: Scope, service: Service) {
  const isRefreshing = sql<boolean>`coalesce(${refreshingUntil} > clock_timestamp(), false)`;
  const [row] = await scope.db
    .select({ ...columns, isRefreshing })
    .from(connections)
    .where(own(scope, service));
  return row;
}

export function putConnection(change: Change, row: Omit<ConnectionRow, "connectedAt">): void {
  removeConnection(change, row.service);
  change.write(change.db.insert(connections).values({ ...row, userId: change.userId }));
}

export function updateConnection(change: Change, service: Service, fields: Partial<ConnectionRow>): void {
  change.write(change.db.update(connections).set(fields).where(own(change, service)));
}

/** 0 gives the lease back. */
export function leaseRenewal(change: Change, service: Service, seconds: number): void {
  const until = sql`clock_timestamp() + make_interval(secs => ${seconds})`;
  change.write(change.db.update(connections).set({ refreshingUntil: until }).where(own(change, service)));
}

export function removeConnection(change: Change, service: Service): void {
  change.write(change.db.delete(connections).where(own(change, service)));
}

const ownAttempt = ({ userId }: Scope, service: Service) =>
  and(eq(connectionAttempts.userId, userId), eq(connectionAttempts.service, service));

export async function findAttempt(scope: Scope, service: Service): Promise<string | undefined> {
  const [row] = await scope.db.select().from(connectionAttempts).where(ownAttempt(scope, service));
  return row?.sealed;
}

/** Null only removes the one that there is. */
export function putAttempt(change: Change, service: Service, sealed: string | null): void {
  const { db, userId } = change;
  change.write(db.delete(connectionAttempts).where(ownAttempt(change, service)));
  if (sealed) change.write(db.insert(connectionAttempts).values({ userId, service, sealed }));
}

export async function findOauthApp(db: Queries, service: Service) {
  const [row] = await db.select().from(oauthApps).where(eq(oauthApps.service, service));
  return row;
}

export function putOauthApp(
  change: Change,
  service: Service,
  app: { clientId: string; sealedSecret: string } | null,
): void {
  const { db, userId } = change;
  change.write(db.delete(oauthApps).where(eq(oauthApps.service, service)));
  if (app) change.write(db.insert(oauthApps).values({ ...app, service, userId }));
}
