import { and, asc, desc, eq, gt, inArray, lt, lte, sql } from "drizzle-orm";
import type { LogEntry, LogStream } from "@/engine/logs/log-entry";
import { insertMany } from "../insert-many";
import { logEntries } from "../schema/logs";
import type { Change, Scope } from "../scope";

export function insertLogEntries(
  change: Change,
  entries: readonly Omit<typeof logEntries.$inferInsert, "userId">[],
): void {
  insertMany(change, logEntries, entries);
}

export interface LogFilter {
  stream: LogStream;
  /** What is older counts as deleted, though it may still be stored. */
  days: number;
  subsystem?: string;
  /** Each must stand somewhere in the entry. */
  words?: string[];
  before?: number;
  after?: number;
}

const daysAgo = (days: number) => sql`now() - make_interval(days => ${days})`;

/** `ILIKE` would not do: in the database's C locale, "é" and "É" are different letters. */
function inAnyCase(word: string): string {
  const patternOf = (char: string) => {
    const cases = new Set(
      [char, char.toLowerCase(), char.toUpperCase()].filter((each) => [...each].length === 1),
    );
    if (cases.size > 1) return `[${[...cases].join("")}]`;
    return /[!-/:-@[-`{-~]/.test(char) ? `\\${char}` : char;
  };
  return [...word].map(patternOf).join("");
}

function matching({ userId }: Scope, { stream, days, subsystem, words = [], before, after }: LogFilter) {
  const { id, event, summary, data } = logEntries;
  const text = sql`concat_ws(' ', ${logEntries.subsystem}, ${event}, ${summary}, ${data})`;
  return and(
    eq(logEntries.userId, userId),
    stream === "master" ? eq(logEntries.inMaster, true) : eq(logEntries.stream, stream),
    gt(logEntries.at, daysAgo(days)),
    subsystem === undefined ? undefined : eq(logEntries.subsystem, subsystem),
    before === undefined ? undefined : lt(id, before),
    after === undefined ? undefined : gt(id, after),
    ...words.map((word) => sql`${text} ~ ${inAnyCase(word)}`),
  );
}

export async function listLogEntries(
  scope: Scope,
  filter: LogFilter,
  { limit, oldestFirst = false }: { limit: number; oldestFirst?: boolean },
): Promise<LogEntry[]> {
  const { id, at, subsystem, event, summary, conversationId, data } = logEntries;
  const rows = await scope.db
    .select({ id, at, subsystem, event, summary, conversationId, data })
    .from(logEntries)
    .where(matching(scope, filter))
    .orderBy(oldestFirst ? asc(id) : desc(id))
    .limit(limit);
  return rows.map(({ at, ...row }) => ({ timestamp: at.toISOString(), stream: filter.stream, ...row }));
}

/** Looks only at the oldest `limit` entries, so that it costs little when none has expired. Says how many went. */
export async function deleteExpiredLogEntries(
  { db, userId }: Change,
  days: number,
  limit: number,
): Promise<number> {
  const { id, at } = logEntries;
  const oldest = db
    .select({ id })
    .from(logEntries)
    .where(eq(logEntries.userId, userId))
    .orderBy(id)
    .limit(limit);
  const { rowCount } = await db.delete(logEntries).where(and(inArray(id, oldest), lte(at, daysAgo(days))));
  return rowCount ?? 0;
}

/** Those that wrote any of the stream's latest entries. */
export async function listLogSubsystems(scope: Scope, filter: LogFilter): Promise<string[]> {
  const { id, subsystem } = logEntries;
  const latest = scope.db
    .select({ subsystem })
    .from(logEntries)
    .where(matching(scope, filter))
    .orderBy(desc(id))
    .limit(5000)
    .as("latest");
  const rows = await scope.db
    .selectDistinct({ name: latest.subsystem })
    .from(latest)
    .orderBy(latest.subsystem);
  return rows.map(({ name }) => name);
}

/** Of a conversation, or of some of its turns. */
export function deleteLogEntriesOf(
  change: Change,
  conversationId: string,
  turnIds?: readonly string[],
): void {
  const ofTurns = turnIds && sql`${logEntries.data} ->> 'turnId' = any(${sql.param(turnIds)}::text[])`;
  const own = and(
    eq(logEntries.conversationId, conversationId),
    eq(logEntries.userId, change.userId),
    ofTurns,
  );
  change.write(change.db.delete(logEntries).where(own));
}
