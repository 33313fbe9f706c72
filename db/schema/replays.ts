import { boolean, index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { Comparison, Replay } from "@/engine/replay/comparison";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";
import { conversationId } from "./conversations";

/** An answer that was run again. It is no part of the conversation's tree. */
export const replays = pgTable(
  "replays",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    conversationId: conversationId(),
    answerId: text("answer_id").notNull(),
    settings: json("settings").$type<Replay["settings"]>().notNull(),
    status: text("status").$type<Replay["status"]>().notNull(),
    stopRequested: boolean("stop_requested").notNull().default(false),
    /** While it runs, its process renews this. */
    leaseUntil: instant("lease_until").notNull(),
    comparison: json("comparison").$type<Comparison>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    index("replays_by_answer").on(table.conversationId, table.answerId),
    index("replays_by_user").on(table.userId, table.leaseUntil),
  ],
);
