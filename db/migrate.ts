import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";

/** The key of an advisory lock, as SQL. A restore takes it too, so that no server migrates meanwhile. */
export const MIGRATION_LOCK = "hashtextextended('a0p migrations', 0)";

/** Brings the schema up to date. Instances that start together take turns. */
export async function migrateDatabase(connectionString: string, migrationsFolder: string): Promise<void> {
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 });
  await client.connect();
  try {
    await client.query(`select pg_advisory_lock(${MIGRATION_LOCK})`);
    await migrate(drizzle(client), { migrationsFolder });
  } finally {
    await client.end();
  }
}
