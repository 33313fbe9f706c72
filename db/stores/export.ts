import { and, eq, gt, sql } from "drizzle-orm";
import type { Entry } from "@/engine/turn/entry";
import { conversations, entries } from "../schema/conversations";
import type { Scope } from "../scope";

export type StoredEntry = Entry &
  Pick<typeof entries.$inferSelect, "parentId" | "sourceId" | "forgotten" | "createdAt">;

/** In the order of their ids, which no new message changes while an export is being written. */
export function listConversationsAfter({ db, userId }: Scope, afterId: string, limit: number) {
  return db
    .select()
    .from(conversations)
    .where(and(eq(conversations.userId, userId), gt(conversations.id, afterId)))
    .orderBy(conversations.id)
    .limit(limit);
}

/** In the order of `ids`. */
export async function readEntries(
  { db, userId }: Scope,
  conversationId: string,
  ids: string[],
): Promise<StoredEntry[]> {
  const rows = await db
    .select()
    .from(entries)
    .where(
      and(
        eq(entries.conversationId, conversationId),
        eq(entries.userId, userId),
        sql`${entries.id} = any(${sql.param(ids)}::text[])`,
      ),
    );
  const byId = new Map(rows.map((row) => [row.id, row as StoredEntry]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
