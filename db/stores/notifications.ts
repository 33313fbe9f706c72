import { and, asc, desc, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import { INBOX, type NotificationView } from "@/engine/notifications/notification";
import { resolveSettings } from "@/engine/settings/registry";
import { notifications, pushDevices } from "../schema/notifications";
import { settings } from "../schema/settings";
import type { Change, Queries, Scope } from "../scope";
import { hasLinks } from "./surface-links";

const { id, number, kind, title, body, href, read, urgent, deleted, key } = notifications;
const createdAt = sql`${notifications.createdAt}`.mapWith((at: string) => new Date(at).toISOString());
const VIEW = { id, kind, title, body, href, read, createdAt };
const ERASED = {
  title: "",
  body: "",
  href: null,
  read: true,
  deleted: true,
  pushOwed: false,
  chatOwed: false,
};

/** To the user's devices, or to their chat apps. */
type Owed = "pushOwed" | "chatOwed";

const kept = ({ userId }: Scope, which?: SQL) =>
  and(eq(notifications.userId, userId), sql`not ${deleted}`, which);

function update(change: Change, which: SQL | undefined, fields: Partial<typeof notifications.$inferInsert>) {
  change.write(change.db.update(notifications).set(fields).where(kept(change, which)));
}

export function insertNotification(
  change: Change,
  row: Omit<typeof notifications.$inferInsert, "userId" | Owed>,
  staysHere = false,
): void {
  const { userId } = change;
  const hasDevice = sql`exists (select from ${pushDevices} where user_id = ${userId})`;
  change.write(
    change.db
      .insert(notifications)
      .values({ ...row, userId, pushOwed: hasDevice, chatOwed: !staysHere && hasLinks(userId) })
      .onConflictDoNothing(),
  );
}

/** Newest first. `before` is a notification's id. */
export function readNotifications(
  scope: Scope,
  page: { before?: string; limit: number; unread?: boolean },
): Promise<NotificationView[]> {
  const place = sql`(select n.number from ${notifications} n where n.id = ${page.before} and n.user_id = ${scope.userId})`;
  const which = and(page.before ? lt(number, place) : undefined, page.unread ? eq(read, false) : undefined);
  return scope.db
    .select(VIEW)
    .from(notifications)
    .where(kept(scope, which))
    .orderBy(desc(number))
    .limit(page.limit);
}

/** Oldest first. */
export function findNotifications(scope: Scope, ids: string[]): Promise<NotificationView[]> {
  return scope.db
    .select(VIEW)
    .from(notifications)
    .where(kept(scope, inArray(id, ids)))
    .orderBy(asc(number));
}

export const countUnread = (scope: Scope) => scope.db.$count(notifications, kept(scope, eq(read, false)));

export async function isAnyConfidential(scope: Scope, ids: string[]): Promise<boolean> {
  const which = and(inArray(id, ids), eq(notifications.confidential, true));
  return (await scope.db.$count(notifications, kept(scope, which))) > 0;
}

/** One of them, or all. */
export function setRead(change: Change, only?: string): void {
  update(change, only ? eq(id, only) : eq(read, false), { read: true });
}

export const eraseNotification = (change: Change, only: string) => update(change, eq(id, only), ERASED);

export const eraseRead = (change: Change) => update(change, eq(read, true), ERASED);

export const eraseByKey = (change: Change, prefix: string) =>
  update(change, sql`starts_with(${notifications.key}, ${prefix})`, ERASED);

export const eraseOfConversations = (change: Change, ids: string[]) =>
  update(change, inArray(notifications.conversationId, ids), ERASED);

export function readOwed(scope: Scope, owed: Owed = "pushOwed") {
  return scope.db
    .select({ id, key, kind, urgent, read, createdAt })
    .from(notifications)
    .where(kept(scope, sql`${notifications[owed]}`))
    .orderBy(asc(number));
}

export const clearOwed = (change: Change, ids: string[], owed: Owed = "pushOwed") =>
  update(change, inArray(id, ids), { [owed]: false });

/** Every user who is owed one, with the settings that decide when. */
export async function listUsersOwed(db: Queries, owed: Owed = "pushOwed") {
  const rows = await db
    .selectDistinctOn([notifications.userId], { userId: notifications.userId, changed: settings.changed })
    .from(notifications)
    .leftJoin(settings, eq(settings.userId, notifications.userId))
    .where(sql`${notifications[owed]}`);
  return rows.map(({ userId, changed }) => ({ userId, settings: resolveSettings(changed ?? {}) }));
}

/** Every user's: deletes the old ones, and erases those beyond the newest that an inbox holds. */
export async function expireNotifications(db: Queries): Promise<void> {
  // A row that a change is writing is left for the next time, since waiting for it could deadlock.
  const free = (which: SQL) =>
    sql`${id} in (select id from ${notifications} where ${which} for update skip locked)`;
  await db
    .delete(notifications)
    .where(free(sql`created_at < now() - make_interval(days => ${INBOX.keptDays})`));
  const placed = sql`select id, row_number() over (partition by user_id order by number desc) as place from ${notifications} where not deleted`;
  await db
    .update(notifications)
    .set(ERASED)
    .where(free(sql`id in (select id from (${placed}) placed where place > ${INBOX.keptMost})`));
}

/** Those that open a path which begins so. */
export function removeNotificationsAt(change: Change, start: string): void {
  update(change, sql`starts_with(${href}, ${start})`, ERASED);
}
