import { boolean, index, pgTable, text } from "drizzle-orm/pg-core";
import { userId } from "./accounts";
import { createdAt } from "./columns";
import { conversations } from "./conversations";

export const facts = pgTable(
  "facts",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    text: text("text").notNull(),
    topic: text("topic"),
    /** What a newer fact must be about to supersede it. */
    subjects: text("subjects").array().notNull(),
    untrusted: boolean("untrusted").notNull(),
    /** The answer that saved it. A fact that the user wrote has none. */
    conversationId: text("conversation_id").references(() => conversations.id, { onDelete: "cascade" }),
    answerId: text("answer_id"),
    /** Shared by a fact and all that it superseded. */
    lineage: text("lineage").notNull(),
    superseded: boolean("superseded").notNull().default(false),
    createdAt: createdAt(),
  },
  (table) => [
    index("facts_by_user").on(table.userId, table.createdAt),
    index("facts_by_conversation").on(table.conversationId),
  ],
);
