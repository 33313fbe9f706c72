import { sql } from "drizzle-orm";
import { boolean, index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { Pin } from "@/engine/pins/pins";
import type { TurnOutcome } from "@/engine/turn/chat-message";
import type { Entry } from "@/engine/turn/entry";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";
import { projects } from "./projects";

export const conversations = pgTable(
  "conversations",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    title: text("title").notNull(),
    /** False while the title is only the first words of the first message. */
    named: boolean("named").notNull().default(false),
    /** The last entry of the active branch. */
    headId: text("head_id").notNull(),
    /** It has read outside content. */
    marked: boolean("marked").notNull().default(false),
    /** The system messages of the program that began it. */
    clientInstructions: text("client_instructions").notNull().default(""),
    pins: json("pins").$type<Pin[]>().notNull().default([]),
    projectId: text("project_id").references(() => projects.id, { onDelete: "set null" }),
    createdAt: createdAt(),
    updatedAt: instant("updated_at").notNull().defaultNow(),
  },
  (table) => [
    index("conversations_by_recency").on(table.userId, table.updatedAt),
    index("conversations_by_project").on(table.projectId).where(sql`${table.projectId} is not null`),
  ],
);

export const conversationId = () =>
  text("conversation_id")
    .notNull()
    .references(() => conversations.id, { onDelete: "cascade" });

export const entries = pgTable(
  "entries",
  {
    conversationId: conversationId(),
    id: text("id").notNull(),
    userId: text("user_id").notNull(),
    parentId: text("parent_id"),
    role: text("role").$type<Entry["role"]>().notNull(),
    // json, not jsonb: jsonb reorders keys, and a replayed prompt must be byte-identical to be cached.
    parts: json("parts").$type<Entry["parts"]>().notNull(),
    /** On a user's message: the turn that answers it, which a resend follows. */
    answerId: text("answer_id"),
    outcome: text("outcome").$type<TurnOutcome>(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.conversationId, table.id] }),
    index("entries_by_parent").on(table.conversationId, table.parentId),
  ],
);

/** The whole text of a tool result that was too long to show the model at once. */
export const toolOutputs = pgTable(
  "tool_outputs",
  {
    conversationId: conversationId(),
    id: text("id").notNull(),
    userId: text("user_id").notNull(),
    text: text("text").notNull(),
    untrusted: boolean("untrusted").notNull(),
    fetched: boolean("fetched").notNull(),
  },
  (table) => [primaryKey({ columns: [table.conversationId, table.id] })],
);
