import { insertMany } from "../insert-many";
import { logEntries } from "../schema/logs";
import type { Change } from "../scope";

export type NewLogEntry = Omit<typeof logEntries.$inferInsert, "userId">;

export function insertLogEntries(change: Change, entries: readonly NewLogEntry[]): void {
  insertMany(change, logEntries, entries);
}
