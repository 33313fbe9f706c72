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
  await query(
    serverUrl,
    `CREATE DATABASE ${name} TEMPLATE ${empty ? "template0" : "template1"} STRATEGY FILE_COPY`,
  );
  const url = new URL(serverUrl);
  url.pathname = name;
  return {
    url: url.href,
    async drop() {
      await query(serverUrl, `DROP DATABASE IF EXISTS ${name} WITH (FORCE)`);
    },
  };
}

const pools = new Map<string, pg.Pool>();

/** Connecting costs ten times as much as a statement, and tests poll. */
function poolFor(url: string): pg.Pool {
  if (!pools.has(url)) {
    const pool = new pg.Pool({ connectionString: url, idleTimeoutMillis: 2000, allowExitOnIdle: true });
    pools.set(
      url,
      pool.on("error", () => {}),
    );
  }
  return pools.get(url);
}

/** Runs one statement, and returns its rows. */
export async function query(url: string, text: string, values?: unknown[]) {
  for (;;) {
    const pool = poolFor(url);
    const isReused = pool.idleCount > 0;
    try {
      return (await pool.query(text, values)).rows;
    } catch (error) {
      // A test may have cut the connection, or killed its server, since the last statement.
      const wasCut = /^57P0|^EPIPE|^ECONNRESET/.test(error.code) || /terminated/.test(error.message);
      if (!isReused || !wasCut) throw error;
    }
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
