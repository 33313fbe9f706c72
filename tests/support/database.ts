import { randomBytes } from "node:crypto";
import pg from "pg";

export interface TestDatabase {
  url: string;
  drop(): Promise<void>;
}

export const hasTestPostgres = () => Boolean(process.env.A0P_TEST_POSTGRES_URL);

/** An empty database on the run's PostgreSQL. The code under test migrates it. */
export async function createTestDatabase(): Promise<TestDatabase> {
  const serverUrl = process.env.A0P_TEST_POSTGRES_URL;
  if (!serverUrl) throw new Error("There is no test PostgreSQL: tests/support/postgres.ts has not run.");
  const name = `test_${randomBytes(8).toString("hex")}`;
  await query(serverUrl, `CREATE DATABASE ${name}`);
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

/** Every row of every table, as text. */
export async function everyRow(url: string): Promise<string[]> {
  const tables = await query(url, "select tablename from pg_tables where schemaname = 'public'");
  const selects = tables.map(
    ({ tablename: name }) => `select '${name} ' || to_json(t)::text as row from "${name}" t`,
  );
  return (await query(url, `${selects.join(" union all ")} order by 1`)).map(({ row }) => row);
}
