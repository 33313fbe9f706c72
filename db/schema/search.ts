import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  customType,
  foreignKey,
  index,
  integer,
  pgTable,
  primaryKey,
  text,
  unique,
} from "drizzle-orm/pg-core";
import type { SearchableMessage } from "@/engine/search/item";
import { userId } from "./accounts";
import { bytes, instant } from "./columns";
import { conversations } from "./conversations";
import { facts } from "./facts";

/** Sorted by its bytes whatever the database's locale, so that terms with one beginning stand together. */
const term = customType<{ data: string }>({ dataType: () => 'text collate "C"' });

/** A fact, or a piece of a message. Rows are removed by `unindex`, which takes their postings with them. */
export const searchPassages = pgTable(
  "search_passages",
  {
    userId: text("user_id").notNull(),
    thread: integer("thread").notNull(),
    position: integer("position").notNull(),
    /** Counts a user's passages in the order in which they were added. */
    seq: bigint("seq", { mode: "number" }).notNull(),
    /** Where its postings are. */
    block: integer("block").notNull(),
    factId: text("fact_id").references(() => facts.id, { onDelete: "cascade" }),
    conversationId: text("conversation_id").references(() => conversations.id, { onDelete: "cascade" }),
    messageId: text("message_id"),
    /** Its number within the message. */
    passage: integer("passage").notNull(),
    sourceId: text("source_id"),
    role: text("role").$type<SearchableMessage["role"]>(),
    name: text("name"),
    text: text("text").notNull(),
    /** A fact is found by its topic too. */
    topic: text("topic"),
    at: instant("at").notNull(),
    untrusted: boolean("untrusted").notNull(),
    /** A fact that was saved from it has been superseded. It is still found, but no longer recalled. */
    outdated: boolean("outdated").notNull().default(false),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.thread, table.position] }),
    unique("search_passages_in_order").on(table.userId, table.seq),
    index("search_passages_by_message").on(table.conversationId, table.messageId),
    index("search_passages_by_fact").on(table.factId).where(sql`${table.factId} is not null`),
  ],
);

/** For each term, the passages that hold it, packed. A block covers passages that were added at about one time. */
export const searchPostings = pgTable(
  "search_postings",
  {
    // No foreign key, which an import would check for each of millions of rows.
    userId: text("user_id").notNull(),
    term: term("term").notNull(),
    block: integer("block").notNull(),
    postings: bytes("postings").notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.term, table.block] })],
);

const bits = customType<{ data: string }>({ dataType: () => "varbit" });

/** What a passage means, to the embedding model that `space` names. */
export const searchSketches = pgTable(
  "search_sketches",
  {
    userId: text("user_id").notNull(),
    seq: bigint("seq", { mode: "number" }).notNull(),
    space: text("space").notNull(),
    sketch: bits("sketch").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.seq] }),
    foreignKey({
      name: "search_sketches_passage",
      columns: [table.userId, table.seq],
      foreignColumns: [searchPassages.userId, searchPassages.seq],
    }).onDelete("cascade"),
  ],
);

const count = (name: string) => bigint(name, { mode: "number" }).notNull();

export const searchTotals = pgTable("search_totals", {
  userId: userId().primaryKey(),
  passages: count("passages"),
  /** The terms of all passages. */
  length: count("length"),
  /** These two never go down. */
  threads: count("threads"),
  added: count("added"),
});
