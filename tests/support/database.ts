import { randomBytes } from "node:crypto";
import pg from "pg";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

export const hasTestPostgres = () => Boolean(process.env.A0P_TEST_POSTGRES_URL);

/** A database on the run's PostgreSQL, with no rows. Unless it is `empty`, it has been migrated already. */
export async function createTestDatabase({ empty = false } = {}): Promise<TestDatabase> {
  const serverUrl = process.env.A0P_TEST_POSTGRES_URL;
  if (!serverUrl) throw new Error("There is no test PostgreSQL: tests/support/postgres.ts has not run.");
  const name = `test_${randomBytes(8).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name} TEMPLATE ${empty ? "template0" : "template1"}`);
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    url: url.href,
    async drop() {
      await query(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    },
  };
}

/** Runs one statement on a connection of its own, and returns its rows. */
export async function query(url: string, text: string, values?: unknown[]) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Reads every row of every table, as text. It keeps its connection and plan, which cost more than a read. */
export async function openRowReader(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  const tables = await client.query("select tablename from pg_tables where schemaname = 'public'");
  const selects = tables.rows.map(
    ({ tablename: name }) => `select '${name} ' || to_json(t)::text as row from "${name}" t`,
  );
  const statement = { name: "every row", text: `${selects.join(" union all ")} order by 1` };
  return {
    read: async (): Promise<string[]> => (await client.query(statement)).rows.map(({ row }) => row),
    close: () => client.end(),
  };
}

export async function everyRow(url: string): Promise<string[]> {
  const rows = await openRowReader(url);
  return rows.read().finally(rows.close);
}
