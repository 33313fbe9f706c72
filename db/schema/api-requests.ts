import { sql } from "drizzle-orm";
import { index, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import { createdAt } from "./columns";
import { conversationId } from "./conversations";

/** A message that came through /v1, whose clients know no conversation ids: how to find it again. */
export const apiRequests = pgTable(
  "api_requests",
  {
    conversationId: conversationId(),
    messageId: text("message_id").notNull(),
    userId: text("user_id").notNull(),
    /** Of the client's history up to and with this message. */
    historyDigest: text("history_digest").notNull(),
    /** Of that history and the client's instructions. */
    requestDigest: text("request_digest").notNull(),
    idempotencyKey: text("idempotency_key"),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.messageId] }),
    index("api_requests_by_history").on(table.userId, table.historyDigest, table.createdAt),
    uniqueIndex("api_requests_by_key")
      .on(table.userId, table.idempotencyKey)
      .where(sql`${table.idempotencyKey} is not null`),
  ],
);
