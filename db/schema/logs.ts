import { sql } from "drizzle-orm";
import { bigserial, boolean, index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { LogStream } from "@/engine/logs/log-entry";
import { userId } from "./accounts";
import { instant } from "./columns";
import { conversations } from "./conversations";

/** An entry is stored once, though it may stand both in its own stream and in the master log. */
export const logEntries = pgTable(
  "log_entries",
  {
    id: bigserial("id", { mode: "number" }).primaryKey(),
    userId: userId(),
    at: instant("at").notNull(),
    stream: text("stream").$type<LogStream>(),
    inMaster: boolean("in_master").notNull(),
    subsystem: text("subsystem").notNull(),
    event: text("event").notNull(),
    summary: text("summary").notNull(),
    data: json("data").$type<Record<string, unknown>>().notNull(),
    conversationId: text("conversation_id").references(() => conversations.id, { onDelete: "cascade" }),
  },
  (table) => [
    index("log_entries_by_user").on(table.userId, table.id),
    index("log_entries_by_conversation")
      .on(table.conversationId)
      .where(sql`${table.conversationId} is not null`),
  ],
);
