import { expect, test } from "vitest";
import { readConfig } from "./config";

const SECRET = { A0P_SECRET: "s".repeat(32) };
const POOLED = "postgresql://a:b@ep-one-pooler.eu.aws.neon.tech/db?sslmode=require";
const DIRECT = POOLED.replace("-pooler", "");
const accessTo = (url, env = {}) =>
  readConfig({ ...SECRET, A0P_DATA_DIR: "/data", DATABASE_URL: url, ...env }).databaseAccess;

test("on Vercel, its own variables are enough", () => {
  const config = readConfig({
    ...SECRET,
    VERCEL: "1",
    POSTGRES_URL: POOLED,
    VERCEL_PROJECT_PRODUCTION_URL: "a0p.example.com",
  });
  expect(config).toMatchObject({
    serverless: true,
    databaseUrl: POOLED,
    databaseAccess: { driver: "vercel", directUrl: DIRECT, poolSize: 5 },
    logFormat: "json",
    env: { AUTH_URL: "https://a0p.example.com", A0P_CHAT_WEBHOOK_ORIGIN: "https://a0p.example.com" },
  });
});

test.each([
  [POOLED, {}, "vercel", DIRECT],
  [DIRECT, {}, "pg", DIRECT],
  [DIRECT, { VERCEL: "1" }, "vercel", DIRECT],
  ["postgresql://neon.tech.example.com/db", { VERCEL: "1" }, "pg", "postgresql://neon.tech.example.com/db"],
  ["postgresql://bouncer/db", { DATABASE_URL_UNPOOLED: "postgresql://db/db" }, "pg", "postgresql://db/db"],
  [
    "postgresql://mine/db",
    { POSTGRES_URL: POOLED, POSTGRES_URL_NON_POOLING: DIRECT },
    "pg",
    "postgresql://mine/db",
  ],
])("%s with %j goes through %s, and migrates at %s", (url, env, driver, directUrl) => {
  expect(accessTo(url, env)).toMatchObject({ driver, directUrl });
});

test.each([
  "A0P_DATABASE_POOL",
  "A0P_FUNCTION_SECONDS",
  "A0P_DRAIN_SECONDS",
  "A0P_LOG_FORMAT",
  "A0P_METRICS_TOKEN",
])("a wrong %s is named", (name) =>
  expect(() => accessTo(DIRECT, { [name]: "-1" })).toThrow(`${name}: must be`),
);
