import { drizzle } from "drizzle-orm/node-postgres";
import { migrate } from "drizzle-orm/node-postgres/migrator";
import pg from "pg";
import { readSchemaLevel } from "./schema-level";

/** The key of an advisory lock, as SQL. A restore takes it too, so that no server migrates meanwhile. */
export const MIGRATION_LOCK = "hashtextextended('a0p migrations', 0)";

/** Is given the old schema, and how many migrations that has had. If it fails, nothing is migrated. */
type BeforeMigrating = (client: pg.Client, level: number) => Promise<void>;

/** Brings the schema up to date. Instances that start together take turns. */
export async function migrateDatabase(
  connectionString: string,
  migrationsFolder: string,
  beforeMigrating?: BeforeMigrating,
): Promise<void> {
  // A lost connection fails the next query.
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 }).on("error", () => {});
  await client.connect();
  try {
    await client.query(`select pg_advisory_lock(${MIGRATION_LOCK})`);
    const { applied, pending } = await readSchemaLevel(client, migrationsFolder);
    if (pending === 0) return;
    const hasAccounts = applied > 0 && (await client.query("select from users limit 1")).rowCount;
    if (hasAccounts) await beforeMigrating?.(client, applied);
    await migrate(drizzle(client), { migrationsFolder });
  } finally {
    await client.end();
  }
}
