import { sql } from "drizzle-orm";
import { index, json, pgTable, primaryKey, real, text } from "drizzle-orm/pg-core";
import type { HeartbeatTask, TaskType } from "@/engine/heartbeat/task";
import type { ChainCheck } from "@/engine/heartbeat/views";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";
import { conversations } from "./conversations";

/** One for each user. */
export const heartbeats = pgTable(
  "heartbeats",
  {
    userId: userId().primaryKey(),
    /** The next tick that may have something to do. Those before it are skipped, so that an idle user costs nothing. */
    dueAt: instant("due_at").notNull().defaultNow(),
    /** The next tick. */
    earliestAt: instant("earliest_at").notNull().defaultNow(),
    chainCheckedAt: instant("chain_checked_at").notNull().default(sql`'epoch'`),
    /** Newest first. */
    chainChecks: json("chain_checks").$type<ChainCheck[]>().notNull().default([]),
  },
  (table) => [index("heartbeats_due").on(table.dueAt), index("heartbeats_to_check").on(table.chainCheckedAt)],
);

export const heartbeatTasks = pgTable(
  "heartbeat_tasks",
  {
    userId: userId(),
    id: text("id").notNull(),
    task: json("task").$type<HeartbeatTask>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.id] })],
);

/** What research has met, so that it is told of once. */
export const seenFindings = pgTable(
  "seen_findings",
  { userId: userId(), digest: text("digest").notNull(), createdAt: createdAt() },
  (table) => [primaryKey({ columns: [table.userId, table.digest] })],
);

export const discoveries = pgTable(
  "discovery_drafts",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    source: text("source").$type<TaskType>().notNull(),
    title: text("title").notNull(),
    summary: text("summary").notNull(),
    url: text("url"),
    topic: text("topic"),
    relevance: real("relevance").notNull(),
    aboutId: text("about_id").references(() => conversations.id, { onDelete: "cascade" }),
    conversationId: text("conversation_id").references(() => conversations.id, { onDelete: "cascade" }),
    createdAt: createdAt(),
  },
  (table) => [
    index("discoveries_by_user").on(table.userId, table.createdAt),
    index("discoveries_by_subject").on(table.aboutId).where(sql`${table.aboutId} is not null`),
    index("discoveries_by_conversation")
      .on(table.conversationId)
      .where(sql`${table.conversationId} is not null`),
  ],
);
