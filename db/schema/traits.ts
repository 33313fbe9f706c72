import { boolean, index, json, pgTable, text } from "drizzle-orm/pg-core";
import type { Evidence, TraitStatus } from "@/engine/traits/trait";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";

export const traits = pgTable(
  "traits",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    text: text("text").notNull(),
    status: text("status").$type<TraitStatus>().notNull(),
    by: text("by").$type<"user" | "agent">().notNull(),
    /** The answer that proposed it, and what it quoted. All three go when that is forgotten. */
    conversationId: text("conversation_id"),
    answerId: text("answer_id"),
    evidence: json("evidence").$type<Evidence>(),
    /** That conversation had read outside content. */
    untrusted: boolean("untrusted").notNull().default(false),
    approvedAt: instant("approved_at"),
    createdAt: createdAt(),
  },
  (table) => [index("traits_by_user").on(table.userId)],
);
