import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { version } from "@/package.json";
import { query } from "./support/database";
import { A0P, launch } from "./support/launcher";
import { startServer } from "./support/server";
import { tempFolder } from "./support/temp-folder";

async function start(options) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  return server;
}

async function run(args, env = {}) {
  const command = launch([...A0P, ...args], { A0P_DATA_DIR: tempFolder(), PORT: "0", ...env });
  onTestFinished(() => command.signal("SIGTERM"));
  return { code: await command.exited, output: command.output() };
}

test("a first start makes a database and a private key, and a later one keeps both", async () => {
  const dataDir = join(tempFolder(), "my data");
  const server = await start({ dataDir, privatePostgres: true });
  const keyFile = join(dataDir, "instance.key");
  const key = readFileSync(keyFile, "utf8");

  expect((await server.api("/api/health")).status).toBe(200);
  expect(statSync(dataDir).mode & 0o777).toBe(0o700);
  expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  expect(server.output()).not.toContain(key.trim());
  const users = await query(server.databaseUrl, "SELECT id FROM users");
  expect(users).toHaveLength(1);

  await server.restart();
  expect(readFileSync(keyFile, "utf8")).toBe(key);
  expect(await query(server.databaseUrl, "SELECT id FROM users")).toEqual(users);

  await server.stop();
  rmSync(keyFile);
  expect(await run(["start"], { A0P_DATA_DIR: dataDir })).toEqual({
    code: 1,
    output: expect.stringContaining(`Restore ${keyFile}`),
  });
});

test("with DATABASE_URL and A0P_SECRET, it makes neither a database nor a key", async () => {
  const server = await start({ env: { A0P_SECRET: "a secret shared by instances" } });

  expect((await server.api("/api/health")).status).toBe(200);
  expect(existsSync(join(server.dataDir, "postgres"))).toBe(false);
  expect(existsSync(join(server.dataDir, "instance.key"))).toBe(false);
});

test("a second start on the same data folder names the first, and leaves it running", async () => {
  const first = await start({ privatePostgres: true });

  const second = await run(["start"], { A0P_DATA_DIR: first.dataDir });

  expect(second.code).toBe(1);
  expect(second.output).toContain(`already running at ${first.url} (process ${first.pid})`);
  expect((await first.api("/api/health")).status).toBe(200);
});

test("a busy port says so before anything slow is done", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address();
  const dataDir = tempFolder();

  const { code, output } = await run(["start"], { PORT: String(port), A0P_DATA_DIR: dataDir });

  expect(code).toBe(1);
  expect(output).toContain(`Port ${port} is already in use`);
  expect(existsSync(join(dataDir, "postgres"))).toBe(false);
});

test.each([
  [{ PORT: "http" }, "PORT must be a number"],
  [{ DATABASE_URL: "mysql://localhost/a0p" }, "DATABASE_URL must look like"],
  [{ DATABASE_URL: "postgresql://a0p@localhost/a0p?host=/nonexistent" }, "database could not be prepared"],
  [{ A0P_DATA_DIR: "/dev/null/a0p" }, "Set A0P_DATA_DIR"],
  [{ A0P_RATE_LIMIT: "many" }, "A0P_RATE_LIMIT: must be a whole number"],
  [{ A0P_ENV_FILE: join(import.meta.dirname, "missing.env") }, "missing.env cannot be read"],
])("%j is refused in words, with no stack", async (env, message) => {
  const { code, output } = await run(["start"], env);

  expect(code).toBe(1);
  expect(output).toContain(message);
  expect(output).not.toMatch(/^\s+at /m);
});

describe("the command", () => {
  test("prints its version and its help", async () => {
    expect(await run(["--version"])).toEqual({ code: 0, output: `${version}\n` });
    expect(await run(["--help"])).toEqual({ code: 0, output: expect.stringMatching(/start.*demo/s) });
  });

  test("exits with 2 on a mistyped command", async () => {
    expect(await run(["strat"])).toEqual({ code: 2, output: expect.stringContaining("Did you mean start?") });
  });
});
