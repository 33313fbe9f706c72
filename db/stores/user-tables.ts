import { type SQL, sql } from "drizzle-orm";
import type { Queries, Scope } from "../scope";

export type UserTable = {
  name: string;
  columns: string[];
  /** Columns by which an index finds a row. */
  key: string[];
  /** The way to a user's rows in a table that has no index by user. */
  parent: { table: string; ours: string[]; theirs: string[] } | null;
};

const namesOf = (table: SQL, numbers: SQL) => sql`array(
  select attname::text from unnest(${numbers}) with ordinality listed(number, place)
  join pg_attribute on attrelid = ${table} and attnum = number where attnotnull order by place)`;

/** Every table that has a `user_id`, from PostgreSQL's own catalogue, so that a new one cannot be forgotten. */
export async function listUserTables(db: Queries): Promise<UserTable[]> {
  const { rows } = await db.execute<UserTable>(sql`
    select own.relname as name,
      array(select attname::text from pg_attribute
        where attrelid = own.oid and attnum > 0 and not attisdropped order by attnum) as columns,
      coalesce((select ${namesOf(sql`own.oid`, sql`indkey::int2[]`)} from pg_index
        where indrelid = own.oid and indpred is null and indexprs is null
        order by indisprimary desc, indisunique desc limit 1), '{user_id}') as key,
      (select json_build_object('table', above.relname,
          'ours', ${namesOf(sql`own.oid`, sql`conkey`)}, 'theirs', ${namesOf(sql`above.oid`, sql`confkey`)})
        from pg_constraint join pg_class above on above.oid = confrelid
        where conrelid = own.oid and contype = 'f'
          and cardinality(${namesOf(sql`own.oid`, sql`conkey`)}) = cardinality(conkey)
          and exists (select from pg_attribute where attrelid = above.oid and attname = 'user_id')
        order by conname limit 1) as parent
    from pg_class own join pg_attribute holder on holder.attrelid = own.oid and holder.attname = 'user_id'
    where own.relnamespace = current_schema()::regnamespace and own.relkind in ('r', 'p') and not own.relispartition
    order by 1`);
  return rows;
}

const listOf = (names: readonly string[]) =>
  sql.join(
    names.map((name) => sql.identifier(name)),
    sql`, `,
  );

const ROWS_AT_ONCE = 200;

/** A page at a time, and with no transaction, which a slow download would hold open. */
export async function* readUserRows(
  { db, userId }: Scope,
  { name, columns, key, parent }: UserTable,
): AsyncGenerator<Record<string, unknown>[]> {
  const [table, keyColumns] = [sql.identifier(name), listOf(key)];
  const byParent = parent
    ? sql`and (${listOf(parent.ours)}) in
        (select ${listOf(parent.theirs)} from ${sql.identifier(parent.table)} where user_id = ${userId})`
    : sql``;
  const { rows: keys } = await db.execute<{ key: string }>(sql`select to_json(found)::text as key from
    (select distinct ${keyColumns} from ${table} where user_id = ${userId} ${byParent} order by ${keyColumns}) found`);
  for (let at = 0; at < keys.length; at += ROWS_AT_ONCE) {
    const page = `[${keys.slice(at, at + ROWS_AT_ONCE).map((each) => each.key)}]`;
    const { rows } = await db.execute<{ row: Record<string, unknown> }>(sql`select to_json(found) as row from
      (select ${listOf(columns)} from ${table} where user_id = ${userId} and (${keyColumns}) in
        (select ${keyColumns} from json_populate_recordset(null::${table}, ${page}::json)) order by ${keyColumns}) found`);
    yield rows.map(({ row }) => row);
  }
}
