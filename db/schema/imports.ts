import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, json, pgTable, primaryKey, real, text } from "drizzle-orm/pg-core";
import type { ImportFormat, ImportProblem } from "@/engine/import/conversation";
import type { ImportCounts } from "@/engine/import/import-view";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";
import { conversationId } from "./conversations";

/** A conversation that takes several commits, and has had some of them. */
export interface HalfStored {
  conversationId: string;
  isNew: boolean;
}

export const imports = pgTable(
  "imports",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    filename: text("filename").notNull(),
    size: bigint("size", { mode: "number" }).notNull().default(0),
    /** Nobody is shown one that is `receiving`. It exists so that the file of a broken upload is found and deleted. */
    status: text("status").$type<"receiving" | "running" | "done" | "failed">().notNull(),
    cancelled: boolean("cancelled").notNull().default(false),
    /** It came from an address, so all of it is outside content. */
    fetched: boolean("fetched").notNull().default(false),
    /** The uploaded file is still in storage. */
    hasFile: boolean("has_file").notNull().default(true),
    /** Until when the upload of one that is `receiving` may still be under way. */
    receivingUntil: instant("lease_until").notNull(),
    /** How often a process has taken it up. */
    takenUp: integer("fence").notNull().default(0),
    /** How many of the reader's items are in the counts. */
    cursor: integer("cursor").notNull().default(0),
    halfStored: json("half_stored").$type<HalfStored>(),
    progress: real("progress").notNull().default(0),
    counts: json("counts").$type<ImportCounts>().notNull(),
    formats: json("formats").$type<ImportFormat[]>().notNull().default([]),
    problems: json("problems").$type<ImportProblem[]>().notNull().default([]),
    error: text("error"),
    createdAt: createdAt(),
  },
  (table) => [
    index("imports_by_user").on(table.userId, table.createdAt),
    index("imports_with_file").on(table.createdAt).where(sql`${table.hasFile}`),
  ],
);

/** What an imported conversation is known by, when a file holds it again. */
export const conversationOrigins = pgTable(
  "conversation_origins",
  {
    conversationId: conversationId().primaryKey(),
    userId: text("user_id").notNull(),
    format: text("format").$type<ImportFormat>().notNull(),
    /** The digests of its first message and its last. Each covers all that leads up to it. */
    first: text("first").notNull(),
    last: text("last").notNull(),
  },
  (table) => [index("origins_by_first").on(table.first), index("origins_by_last").on(table.last)],
);

/** Each conversation that an import met, and what it did with it. */
export const importConversations = pgTable(
  "import_conversations",
  {
    importId: text("import_id")
      .notNull()
      .references(() => imports.id, { onDelete: "cascade" }),
    conversationId: conversationId(),
    userId: text("user_id").notNull(),
    outcome: text("outcome").$type<"imported" | "grown" | "skipped">().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.importId, table.conversationId] }),
    index("imports_by_conversation").on(table.conversationId),
  ],
);
