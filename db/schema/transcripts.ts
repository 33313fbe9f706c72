import {
  boolean,
  foreignKey,
  index,
  integer,
  json,
  pgTable,
  primaryKey,
  real,
  text,
} from "drizzle-orm/pg-core";
import type { ScanOptions } from "@/engine/transcripts/branch-scan";
import type { Passage } from "@/engine/transcripts/passages";
import type { Report } from "@/engine/transcripts/report";
import type { Stretch } from "@/engine/transcripts/stretches";
import type { ScanView } from "@/engine/transcripts/views";
import { userId } from "./accounts";
import { createdAt, instant } from "./columns";
import { conversationId } from "./conversations";
import { imports } from "./imports";

/** The source of all imports has no row. */
export const transcriptSources = pgTable(
  "transcript_sources",
  {
    userId: userId(),
    slug: text("slug").notNull(),
    name: text("name").notNull(),
    untrusted: boolean("untrusted").notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.slug] })],
);

export const transcriptFiles = pgTable(
  "transcript_files",
  {
    userId: text("user_id").notNull(),
    slug: text("slug").notNull(),
    importId: text("import_id")
      .notNull()
      .references(() => imports.id, { onDelete: "cascade" }),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.slug, table.importId] }),
    foreignKey({
      name: "transcript_files_source_fk",
      columns: [table.userId, table.slug],
      foreignColumns: [transcriptSources.userId, transcriptSources.slug],
    }).onDelete("cascade"),
  ],
);

/** A source has at most two: the last that is done, and a later one that is not. */
export const transcriptScans = pgTable(
  "transcript_scans",
  {
    id: text("id").primaryKey(),
    userId: userId(),
    slug: text("slug").notNull(),
    status: text("status").$type<ScanView["status"]>().notNull(),
    options: json("options").$type<ScanOptions>().notNull(),
    /** Of the files that it reads. Null until its conversations have been listed. */
    filesDigest: text("files_digest"),
    progress: real("progress").notNull().default(0),
    /** The sum of its readings. Null until it is asked for, and again when something in them is forgotten. */
    report: json("report").$type<Report>(),
    /** Raised when something is forgotten, so that a sum that was begun before is not kept. */
    edition: integer("edition").notNull().default(0),
    error: text("error"),
    createdAt: createdAt(),
    endedAt: instant("ended_at"),
  },
  (table) => [index("transcript_scans_by_source").on(table.userId, table.slug)],
);

/** What a scan found in one conversation. */
export const transcriptReadings = pgTable(
  "transcript_readings",
  {
    scanId: text("scan_id")
      .notNull()
      .references(() => transcriptScans.id, { onDelete: "cascade" }),
    /** From 1, for the oldest conversation. */
    place: integer("place").notNull(),
    conversationId: conversationId(),
    userId: text("user_id").notNull(),
    fileIds: text("file_ids").array().notNull(),
    /** Null until it has been read. */
    stretches: json("stretches").$type<Stretch[]>(),
    passages: json("passages").$type<Passage[]>().notNull().default([]),
  },
  (table) => [
    primaryKey({ columns: [table.scanId, table.place] }),
    index("transcript_readings_by_conversation").on(table.conversationId),
  ],
);
