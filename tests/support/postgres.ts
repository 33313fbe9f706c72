import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startPrivatePostgres } from "@/cli/postgres/private-postgres";

/** The global set-up of vitest and Playwright: one throw-away PostgreSQL for the whole run. */
export default async function startTestPostgres() {
  const dataDir = mkdtempSync(join(tmpdir(), "a0p-test-postgres-"));
  const postgres = await startPrivatePostgres({ dataDir, disposable: true });
  process.env.A0P_TEST_POSTGRES_URL = postgres.url;
  return async () => {
    await postgres.stop();
    rmSync(dataDir, { recursive: true, force: true });
  };
}
