import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPrivatePostgres } from "@/cli/postgres/private-postgres";
import { migrateDatabase } from "@/db/migrate";

/** The global set-up of vitest and Playwright: one throw-away PostgreSQL for the whole run. */
export default async function startTestPostgres() {
  const dataDir = mkdtempSync(join(tmpdir(), "a0p-test-postgres-"));
  const postgres = await startPrivatePostgres({ dataDir, disposable: true });
  // Copying a migrated database takes a third of the time of migrating one.
  const template = Object.assign(new URL(postgres.url), { pathname: "template1" });
  await migrateDatabase(template.href, "db/migrations");
  process.env.A0P_TEST_POSTGRES_URL = postgres.url;
  return async () => {
    await postgres.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
}
