import { getTableColumns, getTableName } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { cleanText } from "@/engine/text/clean-text";
import type { Change } from "./scope";

/**
 * Inserts the user's rows, in order, as one statement with one parameter. Drizzle's own costs a placeholder for
 * each value, and a new prepared statement for each number of rows. A serial column numbers itself; any other
 * that a row leaves out is null.
 */
export function insertMany<Table extends PgTable>(
  change: Change,
  table: Table,
  rows: readonly Omit<Table["$inferInsert"], "userId">[],
): void {
  if (rows.length === 0) return;
  const columns = Object.entries(getTableColumns(table)).filter(
    ([, { columnType }]) => !columnType.includes("Serial"),
  );
  const named = rows.map((row) => {
    const values: Record<string, unknown> = { ...row, userId: change.userId };
    return Object.fromEntries(columns.map(([key, { name }]) => [name, values[key]]));
  });
  const list = columns.map(([, { name }]) => `"${name}"`).join(", ");
  const name = `"${getTableName(table)}"`;
  const sql = `insert into ${name} (${list}) select ${list} from json_populate_recordset(null::${name}, $1)`;
  change.write({ toSQL: () => ({ sql, params: [JSON.stringify(named, storable)] }) });
}

/** PostgreSQL refuses a NUL or half a character anywhere in JSON that it has to take apart. */
const storable = (_key: string, value: unknown) => (typeof value === "string" ? cleanText(value) : value);
