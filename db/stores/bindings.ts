import { randomUUID } from "node:crypto";
import { and, desc, eq, isNotNull, isNull, type SQLWrapper, sql } from "drizzle-orm";
import type { Binding, Profile } from "@/engine/resolver/binding";
import type { Room } from "@/engine/surfaces/room";
import { bindings, profiles } from "../schema/bindings";
import { conversations } from "../schema/conversations";
import { engineStates } from "../schema/engine";
import type { Change, Scope } from "../scope";
import { saveEngineState } from "./engine-state";

export type BindingRow = Omit<typeof bindings.$inferInsert, "userId" | "createdAt">;

/**
 * A column for a query that is made anyway. Null for a user who has never had a binding or a profile. The count
 * notices a binding that was deleted with what it named.
 */
export const bindingsStampOf = (userId: SQLWrapper) =>
  sql<string | null>`(
    select e.state::text || (select count(*) from ${bindings} b where b.user_id = e.user_id)
    from ${engineStates} e where e.user_id = ${userId} and e.key = 'bindingsStamp')`;

const restamp = (change: Change) => saveEngineState(change, "bindingsStamp", randomUUID());

export function readBindings({ db, userId }: Scope) {
  const { scope, ref, effect, text, room } = bindings;
  return db
    .select({ scope, ref, effect, text, room })
    .from(bindings)
    .where(eq(bindings.userId, userId))
    .orderBy(scope, ref);
}

export function removeBinding(change: Change, { scope, ref }: Pick<Binding, "scope" | "ref">): void {
  const own = and(eq(bindings.userId, change.userId), eq(bindings.scope, scope), eq(bindings.ref, ref));
  change.write(change.db.delete(bindings).where(own));
  restamp(change);
}

export function putBinding(change: Change, row: BindingRow): void {
  removeBinding(change, row);
  change.write(change.db.insert(bindings).values({ ...row, userId: change.userId }));
}

/** Oldest first. */
export function readProfiles({ db, userId }: Scope): Promise<Profile[]> {
  const { id, name, text, createdAt } = profiles;
  return db
    .select({ id, name, text })
    .from(profiles)
    .where(eq(profiles.userId, userId))
    .orderBy(createdAt, id);
}

const ownProfile = ({ userId }: Scope, id: string) => and(eq(profiles.id, id), eq(profiles.userId, userId));

export function insertProfile(change: Change, profile: Profile): void {
  change.write(change.db.insert(profiles).values({ ...profile, userId: change.userId }));
  restamp(change);
}

export function saveProfile(change: Change, { id, ...fields }: Profile): void {
  change.write(change.db.update(profiles).set(fields).where(ownProfile(change, id)));
  restamp(change);
}

export function removeProfile(change: Change, id: string): void {
  change.write(change.db.delete(profiles).where(ownProfile(change, id)));
  restamp(change);
}

/** The rooms that the user has spoken in, most recent first. One that was renamed comes under each of its names. */
export async function listRooms({ db, userId }: Scope): Promise<Room[]> {
  const room = sql<Room>`${conversations.room}::jsonb`;
  const rows = await db
    .select({ room })
    .from(conversations)
    .where(and(eq(conversations.userId, userId), isNotNull(conversations.room)))
    .groupBy(room)
    .orderBy(desc(sql`max(${conversations.createdAt})`));
  return rows.map((row) => row.room);
}

/** Outside rooms: the latest, and those that have bindings. */
export function listBindableConversations({ db, userId }: Scope, latest: number) {
  const { id, title, projectId, updatedAt } = conversations;
  const own = and(eq(conversations.userId, userId), isNull(conversations.room));
  const recent = db.select({ id }).from(conversations).where(own).orderBy(desc(updatedAt)).limit(latest);
  const bound = db.select({ id: bindings.conversationId }).from(bindings).where(eq(bindings.userId, userId));
  return db
    .select({ id, title, projectId })
    .from(conversations)
    .where(and(own, sql`${id} = any(array(${recent}) || array(${bound}))`))
    .orderBy(desc(updatedAt));
}
