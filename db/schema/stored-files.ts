import { bigint, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import type { TreeEntry } from "@/engine/files/merge-trees";
import { userId } from "./accounts";
import { instant } from "./columns";

// These tables stay empty where storage is a folder.

/** The manifest of Blob storage. */
export const storedFiles = pgTable(
  "stored_files",
  {
    /** Where it would lie in a data folder. */
    path: text("path").primaryKey(),
    kind: text("kind").$type<TreeEntry["kind"]>().notNull(),
    mode: integer("mode").notNull(),
    size: bigint("size", { mode: "number" }).notNull(),
    modifiedMs: bigint("modified_ms", { mode: "number" }).notNull(),
    sha256: text("sha256"),
    /** A file's content, which is never written again. Several files may share it. */
    blob: text("blob"),
    /** Of a link. */
    target: text("target"),
  },
  (table) => [
    index("stored_files_by_prefix").on(table.path.op("text_pattern_ops")),
    index("stored_files_by_blob").on(table.blob),
  ],
);

/** Changes with each change to a user's workspace or bin, so that one read tells whether a cache is up to date. */
export const fileStamps = pgTable("file_stamps", {
  userId: userId().primaryKey(),
  stamp: text("stamp").notNull(),
});

/** Blobs that no file may need. Each is noted before it is written, so that no crash can leave one behind. */
export const looseBlobs = pgTable(
  "loose_blobs",
  {
    blob: text("blob").primaryKey(),
    /** Then it is deleted, unless a file has it. */
    expiresAt: instant("expires_at").notNull(),
    /** For an upload that has not been taken in. It is no reference, since the blob may outlast the account. */
    uploader: text("uploader"),
    size: bigint("size", { mode: "number" }).notNull().default(0),
  },
  (table) => [
    index("loose_blobs_by_expiry").on(table.expiresAt),
    index("loose_blobs_by_uploader").on(table.uploader),
  ],
);
