import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startApp } from "./support/app";
import { query } from "./support/database";
import { a0p } from "./support/run-a0p";
import { startServer } from "./support/server";

test("token and audit verify work beside the server, and without it", async () => {
  const server = await startServer({ privatePostgres: true });
  onTestFinished(server.stop);
  const run = (...args) => a0p(args, { A0P_DATA_DIR: server.dataDir });
  const beside = await run("token");
  expect(beside).toMatchObject({ code: 0, stdout: expect.stringMatching(/^a0p_[\w-]{43}\n$/) });

  await server.kill9();
  const [without, verified] = await Promise.all([run("token", "--name", "Cron"), run("audit", "verify")]);
  expect(verified).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^owner@localhost: valid, [34] events\n$/),
  });

  await server.restart();
  for (const { stdout } of [beside, without]) {
    const { tokens } = await (await server.api("/api/tokens", { token: stdout.trim() })).json();
    expect(tokens.map(({ name }) => name)).toEqual(["Cron", "a0p token", "A0P_OWNER_TOKEN"]);
  }
}, 120_000);

test("audit verify names a member's broken chain, and exits with 1", async () => {
  const server = await startApp();
  onTestFinished(server.stop);
  const { id } = await (await server.api("/api/admin/users", { json: { email: "bot@example.com" } })).json();
  await query(server.databaseUrl, "delete from audit_events where user_id = $1 and seq = 2", [id]);
  const { code, stdout } = await a0p(["audit", "verify"], server.env);
  expect(stdout).toMatch(/^owner@localhost: valid.*\nbot@example.com: INVALID\. The chain was cut off/);
  expect(code).toBe(1);
});

test("a folder that holds no a0p is named, and left empty", async () => {
  const folder = mkdtempSync(join(tmpdir(), "a0p-empty-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  expect(await a0p(["token"], { A0P_DATA_DIR: folder })).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining(folder),
  });
  expect(readdirSync(folder)).toEqual([]);
});
