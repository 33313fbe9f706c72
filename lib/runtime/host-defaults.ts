import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Environment } from "./config";

const NEON_HOST = /\.(?:neon\.tech|vercel-storage\.com)$/;

export const isServerless = (env: Environment) => (env.A0P_SERVERLESS || env.VERCEL) === "1";

/** What Vercel and its database say under names of their own, where no launcher fills in the rest. */
export function withHostDefaults(env: Environment): Environment {
  if (!isServerless(env)) return env;
  const domain = env.VERCEL_PROJECT_PRODUCTION_URL;
  const address = env.AUTH_URL ?? (domain && `https://${domain}`);
  return {
    DATABASE_URL: env.POSTGRES_URL,
    A0P_DATA_DIR: join(tmpdir(), "a0p"),
    A0P_LOG_FORMAT: "json",
    A0P_DATABASE_POOL: "5",
    AUTH_URL: address,
    A0P_CHAT_WEBHOOK_ORIGIN: address,
    ...env,
  };
}

/** How to reach the database. Migrations hold a session's lock, so they go round a pooler. */
export function databaseAccess(env: Environment, url: string) {
  const address = URL.parse(url);
  const host = address?.hostname ?? "";
  const isNeon = NEON_HOST.test(host);
  const isPooled = isNeon && host.includes("-pooler.");
  if (address && isPooled) address.hostname = host.replace("-pooler.", ".");
  const named =
    env.DATABASE_URL_UNPOOLED ?? (url === env.POSTGRES_URL ? env.POSTGRES_URL_NON_POOLING : undefined);
  const wsProxy = env.A0P_DATABASE_WS_PROXY;
  return {
    directUrl: named ?? (isPooled ? String(address) : url),
    // A server that lives long is quicker on a direct, pipelined connection.
    driver: wsProxy || isPooled || (isNeon && isServerless(env)) ? ("vercel" as const) : ("pg" as const),
    wsProxy,
  };
}
