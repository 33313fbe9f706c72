import { type SQL, sql } from "drizzle-orm";
import { conversations, entries } from "../schema/conversations";

/** A title is drawn from its conversation's first message, so memory gives none once that has been forgotten. */
export const rememberedTitle = (conversationId: SQL) =>
  sql<string | null>`(select c.title from ${conversations} c where c.id = ${conversationId} and not exists (
    select from ${entries} e where e.conversation_id = c.id and e.parent_id is null and e.forgotten))`;
