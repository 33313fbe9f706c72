import type { Scope } from "@/db/scope";
import {
  countUnread,
  eraseNotification,
  eraseOfConversations,
  eraseRead,
  findNotifications,
  readNotifications,
  setRead,
} from "@/db/stores/notifications";
import { decision } from "@/engine/audit/decision";
import { notFound } from "@/engine/errors";
import type { Forgetter } from "@/lib/memory/forgetter";
import type { UserRuntime } from "@/lib/runtime/caller";

export const readUnread = async (user: Scope) => ({ unread: await countUnread(user) });

export async function listInbox(
  user: Scope,
  { before, limit = 50 }: { before?: string; limit?: number } = {},
) {
  const [notifications, unread] = await Promise.all([
    readNotifications(user, { before, limit }),
    countUnread(user),
  ]);
  return { notifications, unread };
}

export const exportInbox = (user: Scope) => readNotifications(user, { limit: Number.MAX_SAFE_INTEGER });

async function requireNotification(scope: Scope, id: string): Promise<void> {
  if ((await findNotifications(scope, [id])).length === 0) throw notFound("notification");
}

/** Without an id, all of them. */
export function markRead(user: UserRuntime, id?: string): Promise<void> {
  return user.change(async (change) => {
    if (id !== undefined) await requireNotification(change, id);
    setRead(change, id);
  });
}

/** Without an id, all that have been read. */
export function deleteNotifications(user: UserRuntime, id?: string): Promise<void> {
  return user.change(async (change) => {
    if (id === undefined) eraseRead(change);
    else {
      await requireNotification(change, id);
      eraseNotification(change, id);
    }
    change.audit(decision("notification.deleted", { facts: { all: id === undefined } }));
  });
}

export const forgetNotifications: Forgetter = (change, gone) =>
  eraseOfConversations(
    change,
    gone.map(({ conversationId }) => conversationId),
  );
