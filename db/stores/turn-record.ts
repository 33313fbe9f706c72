import { and, asc, eq, sql } from "drizzle-orm";
import type { ChainLink } from "@/engine/audit/chain";
import { auditEvents } from "../schema/audit";
import { modelCalls } from "../schema/model-calls";
import type { Scope } from "../scope";

export async function listTurnCallIds({ db, userId }: Scope, turnId: string): Promise<string[]> {
  const rows = await db
    .select({ id: modelCalls.id })
    .from(modelCalls)
    .where(and(eq(modelCalls.turnId, turnId), eq(modelCalls.userId, userId)));
  return rows.map(({ id }) => id);
}

/** A conversation's events that name any of these ids, oldest first. */
export async function listEventsNaming(
  { db, userId }: Scope,
  conversationId: string,
  ids: readonly string[],
): Promise<ChainLink[]> {
  const { event, hash, salt, content, seq } = auditEvents;
  const isDeletion = sql<boolean>`${event} -> 'payload' ->> 'action' = 'conversation.deleted'`;
  const rows = await db
    .select({ link: { event, hash, salt, content }, isDeletion })
    .from(auditEvents)
    .where(
      and(
        eq(auditEvents.conversationId, conversationId),
        eq(auditEvents.userId, userId),
        sql`((${event} -> 'refs')::jsonb ?| ${sql.param(ids)}::text[] or ${isDeletion})`,
      ),
    )
    .orderBy(asc(seq));
  // A client may use the ids of a deleted conversation again.
  return rows.slice(rows.findLastIndex((row) => row.isDeletion) + 1).map(({ link }) => link);
}
