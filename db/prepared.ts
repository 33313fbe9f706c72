import type { Queries } from "./scope";

/**
 * Builds a query once for each connection instead of on every call, which costs more than running it.
 * For queries on the path of every turn; values go in as `sql.placeholder`s.
 */
export function prepared<Query>(build: (db: Queries) => { prepare(name: string): Query }) {
  const built = new WeakMap<Queries, Query>();
  return (db: Queries): Query => {
    // The pool names statements itself.
    const query = built.get(db) ?? build(db).prepare("");
    built.set(db, query);
    return query;
  };
}
