import { randomBytes } from "node:crypto";
import { until } from "../../support/chat";
import { query } from "../../support/database";
import { startServer } from "../../support/server";

/** Far longer than any recovery takes, so that only a server that will never recover fails it. */
export const PATIENCE_MS = 120_000;

/** Two servers on one data folder. The first runs the private PostgreSQL, which so goes down with it. */
export async function startServers(dataDir: string, settings) {
  const env = { ...settings, A0P_SECRET: randomBytes(32).toString("hex") };
  const first = await startServer({ dataDir, env, privatePostgres: true });
  const shared = { DATABASE_URL: first.databaseUrl, A0P_OWNER_TOKEN: first.ownerToken, A0P_SHARED_DATA: "1" };
  const servers = [first, await startServer({ dataDir, env: { ...env, ...shared } })];
  const isHealthy = (server) =>
    server.api("/api/health").then(
      async (response) => (await response.text()) && response.ok,
      () => false,
    );
  return {
    servers,
    dataDir,
    sql: (text: string, values?: unknown[]) => query(first.databaseUrl, text, values),
    recovered: () =>
      until(async () => (await Promise.all(servers.map(isHealthy))).every(Boolean), PATIENCE_MS),
    async stop() {
      for (const server of servers.toReversed()) await server.stop();
    },
  };
}
