import { fillPlaceholders, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/node-postgres";
import type { PgInsertValue, PgTable } from "drizzle-orm/pg-core";
import type { Queries, Statement } from "./scope";

// Building a query costs more than running it, so those on the path of every turn are built once.

/** A read, built once for each connection. Values go in as `sql.placeholder`s. */
export function prepared<Query>(build: (db: Queries) => { prepare(name: string): Query }) {
  const built = new WeakMap<Queries, Query>();
  return (db: Queries): Query => {
    // The pool names statements itself.
    const query = built.get(db) ?? build(db).prepare("");
    built.set(db, query);
    return query;
  };
}

const builder = drizzle.mock();

/** A write for `Change.write`. `build` is given placeholders, so it may pass its values on but not look at them. */
export function preparedWrite<Values extends object>(build: (db: Queries, values: Values) => Statement) {
  const built = new Map<string, ReturnType<Statement["toSQL"]>>();
  return (values: Values): Statement => {
    // Drizzle writes other SQL for null and for undefined, so those are part of the shape.
    const fields = Object.entries(values);
    const shape = fields.map(([name, value]) => (value == null ? `${name}=${value}` : name)).join();
    const placeholders = () =>
      fields.map(([name, value]) => [name, value == null ? value : sql.placeholder(name)]);
    const query = built.get(shape) ?? build(builder, Object.fromEntries(placeholders())).toSQL();
    built.set(shape, query);
    return {
      toSQL: () => ({ sql: query.sql, params: fillPlaceholders(query.params, Object.fromEntries(fields)) }),
    };
  };
}

/** The commonest prepared write. */
export function preparedInsert<Table extends PgTable>(table: Table) {
  return preparedWrite((db, row: Table["$inferInsert"]) =>
    db.insert(table).values(row as PgInsertValue<Table>),
  );
}
