import { sql } from "drizzle-orm";
import { index, json, pgTable, text, uniqueIndex } from "drizzle-orm/pg-core";
import { userId } from "./accounts";
import { createdAt } from "./columns";
import { conversationId } from "./conversations";

export const approvals = pgTable(
  "approvals",
  {
    id: text("id").primaryKey(),
    userId: text("user_id").notNull(),
    conversationId: conversationId(),
    turnId: text("turn_id").notNull(),
    tool: text("tool").notNull(),
    input: json("input").notNull(),
    summary: text("summary").notNull(),
    reason: text("reason").notNull(),
    targets: json("targets").$type<string[]>().notNull(),
    status: text("status", { enum: ["pending", "approved", "denied", "withdrawn"] })
      .notNull()
      .default("pending"),
    createdAt: createdAt(),
  },
  (table) => [
    index("approvals_by_conversation").on(table.conversationId),
    index("approvals_pending").on(table.userId).where(sql`${table.status} = 'pending'`),
  ],
);

/** "Always allow": one tool may reach one target without asking. */
export const approvalRules = pgTable(
  "approval_rules",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    tool: text("tool").notNull(),
    target: text("target").notNull(),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("approval_rules_once").on(table.userId, table.tool, table.target)],
);
