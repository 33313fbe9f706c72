import { sql } from "drizzle-orm";
import { bigint, integer, pgTable, text } from "drizzle-orm/pg-core";
import { userId } from "./accounts";
import { instant } from "./columns";

/** Scheduled backups are on while the owner has this row. */
export const backupPlans = pgTable("backup_plans", {
  userId: userId().primaryKey(),
  everyHours: integer("every_hours").notNull(),
  keep: integer("keep").notNull(),
  /** Null is the one in the data folder, wherever that has moved. */
  folder: text("folder"),
  /** In each file's name. It keeps apart the backups of two a0ps that share a folder, a restored copy among them. */
  series: text("series").notNull().default(sql`left(gen_random_uuid()::text, 8)`),
  sealedPassphrase: text("sealed_passphrase").notNull(),
  dueAt: instant("due_at").notNull(),
  /** Backups that were begun since one last ended, well or badly. */
  unfinished: integer("unfinished").notNull().default(0),
  /** Why the last try failed. */
  problem: text("problem"),
  lastAt: instant("last_at"),
  lastFile: text("last_file"),
  lastBytes: bigint("last_bytes", { mode: "number" }),
  /** What the last backup had to leave out. */
  lastWarning: text("last_warning"),
});
