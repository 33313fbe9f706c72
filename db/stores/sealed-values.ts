import { and, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Queries } from "../scope";

/** A column whose values are sealed, or are JSON with one sealed string in it. */
export interface SealedColumn<Row = never> {
  table: PgTable;
  column: PgColumn;
  /** Whether a row may be written now, if somebody could be comparing its value with one that they read. */
  isFree?: SQL;
  bindingOf(row: Row): string;
}

export const sealedColumn = <Table extends PgTable>(
  table: Table,
  column: PgColumn,
  bindingOf: (row: Table["$inferSelect"]) => string,
  isFree?: SQL,
): SealedColumn<Table["$inferSelect"]> => ({ table, column, bindingOf, isFree });

const PAGE = 500;

/** The values that this key has sealed, with the place of each one's row. `after` is such a place. */
export async function listSealed<Row>(
  db: Queries,
  sealed: SealedColumn<Row>,
  keyId: string,
  after = "(0,0)",
) {
  const value = sql<string>`substring(${sealed.column}::text from ${`${keyId}(?:\\.[\\w-]*){3}`})`;
  const rows = await db
    .select({ row: getTableColumns(sealed.table), place: sql<string>`ctid::text as place`, value })
    .from(sealed.table)
    .where(sql`ctid > ${after}::tid and ${value} is not null`)
    .orderBy(sql`ctid`)
    .limit(PAGE);
  return rows as { row: Row; place: string; value: string }[];
}

/** False if the row has moved, changed or is not free. */
export async function replaceSealed(
  db: Queries,
  { table, column, isFree }: SealedColumn,
  { place, value }: { place: string; value: string },
  resealed: string,
): Promise<boolean> {
  const replaced = sql`replace(${column}::text, ${value}, ${resealed})::${sql.raw(column.getSQLType())}`;
  const isUnchanged = sql`ctid = ${place}::tid and strpos(${column}::text, ${value}) > 0`;
  const { rowCount } = await db.execute(
    sql`update ${table} set ${sql.identifier(column.name)} = ${replaced} where ${and(isUnchanged, isFree)}`,
  );
  return rowCount === 1;
}
