import { sql } from "drizzle-orm";
import { boolean, index, integer, json, pgTable, primaryKey, text, uniqueIndex } from "drizzle-orm/pg-core";
import type { Pin } from "@/engine/pins/pins";
import type { Address } from "@/engine/surfaces/letter";
import type { Room } from "@/engine/surfaces/room";
import type { TurnOutcome } from "@/engine/turn/chat-message";
import type { Entry } from "@/engine/turn/entry";
import type { UndoNote } from "@/engine/undo/undo-notes";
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
    /** That content was the user's mail or Drive. */
    confidential: boolean("confidential").notNull().default(false),
    /** All of it is outside content, its user's messages too, so it cannot be continued. */
    outside: boolean("outside").notNull().default(false),
    /** Nothing of it is remembered. */
    private: boolean("private").notNull().default(false),
    /** False for one from before there was a search index, until its messages have been added. */
    indexed: boolean("indexed")
      .notNull()
      .default(false)
      .$defaultFn(() => true),
    /** The system messages of the program that began it. */
    clientInstructions: text("client_instructions").notNull().default(""),
    /** The brain preset that the agent has set for it. */
    presetId: text("preset_id"),
    /** It is in Code mode, on this folder of the workspace. */
    repo: text("repo"),
    /** When its user last wrote in it themselves, on the web or in a chat app. A chat app continues the latest. */
    spokeAt: instant("spoke_at"),
    /** Where they did, if that was a chat app. */
    address: json("address").$type<Address>(),
    /** It is held where others read along. That goes for every turn of it, wherever the message came from. */
    room: json("room").$type<Room>(),
    /** How many it has, by which a process knows that what it remembers of the history is out of date. */
    summaries: integer("summaries").notNull().default(0),
    pins: json("pins").$type<Pin[]>().notNull().default([]),
    /** What the agent is told of answers whose changes to files the user has undone. */
    undoNotes: json("undo_notes").$type<UndoNote[]>().notNull().default([]),
    projectId: text("project_id").references(() => projects.id, { onDelete: "set null" }),
    createdAt: createdAt(),
    updatedAt: instant("updated_at").notNull().defaultNow(),
  },
  (table) => [
    index("conversations_by_recency").on(table.userId, table.updatedAt),
    index("conversations_to_index").on(table.userId).where(sql`not ${table.indexed}`),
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
    /** A summary is a leaf that hangs off the last answer that it covers, and is on no branch. */
    role: text("role").$type<Entry["role"] | "summary">().notNull(),
    // json, not jsonb: jsonb reorders keys, and a replayed prompt must be byte-identical to be cached.
    parts: json("parts").$type<Entry["parts"]>().notNull(),
    /** On a user's message: the turn that answers it, which a resend follows. */
    answerId: text("answer_id"),
    /** True keeps it out of memory, also when it is answered again. */
    forgotten: boolean("forgotten"),
    outcome: text("outcome").$type<TurnOutcome>(),
    /** On an imported message: the id that it had in its file, and who said it. */
    sourceId: text("source_id"),
    name: text("name"),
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
    /** Some servers give every first call the same id, so an id is unique only along one branch. */
    answerId: text("answer_id").notNull().default(""),
    userId: text("user_id").notNull(),
    text: text("text").notNull(),
    untrusted: boolean("untrusted").notNull(),
    fetched: boolean("fetched").notNull(),
  },
  (table) => [uniqueIndex("tool_outputs_once").on(table.conversationId, table.id, table.answerId)],
);
