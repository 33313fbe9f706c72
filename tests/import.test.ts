import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { until, verifyChain } from "./support/chat";
import { query } from "./support/database";
import { manyConversations, sendFile, untilImport } from "./support/imports";
import { A0P } from "./support/launcher";
import { startServer } from "./support/server";

let server;
beforeAll(async () => {
  server = await startServer({ env: { A0P_RATE_LIMIT: "0" } });
});
afterAll(() => server.stop());

test("an import goes on after a clean stop and after kill -9, with true counts", async () => {
  const { id } = await (await sendFile(server, "many.json", manyConversations(30, 500))).json();
  const first = await untilImport(server, id, ({ messages }) => messages > 0);
  await server.restart();
  const second = await untilImport(server, id, ({ messages }) => messages > first.messages + 1000);
  expect(second.status).toBe("running");
  await server.kill9();
  await server.restart();

  expect(await untilImport(server, id)).toMatchObject({
    status: "done",
    imported: 30,
    grown: 0,
    skipped: 0,
    messages: 15_000,
  });
  const counts = ["conversations", "entries", "search_passages"].map(
    (table) => `(select count(*)::int from ${table}) as ${table}`,
  );
  expect(await query(server.databaseUrl, `select ${counts}`)).toEqual([
    { conversations: 30, entries: 15_000, search_passages: 15_000 },
  ]);
  await until(() => readdirSync(join(server.dataDir, "files/imports")).length === 0);
  expect(await verifyChain(server)).toMatchObject({ valid: true });
});

test("`a0p import` takes files and folders, and its exit code tells of failures", async () => {
  const folder = join(server.dataDir, "to-import");
  mkdirSync(join(folder, "below"), { recursive: true });
  writeFileSync(join(folder, "below/chat.txt"), "User: hi\nAssistant: hello");
  writeFileSync(join(folder, "settings.json"), '{"theme":"dark"}');
  const env = { ...process.env, A0P_URL: server.url, A0P_TOKEN: server.ownerToken };
  const run = (...paths) =>
    new Promise((resolve) =>
      execFile(A0P[0], [...A0P.slice(1), "import", ...paths], { env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      ),
    );

  expect(await run(folder)).toEqual({
    code: 0,
    stdout: `${folder}/below/chat.txt: 1 conversation imported (2 messages)\n`,
    stderr: expect.stringContaining("settings.json: passed over"),
  });
  expect(await run(join(folder, "settings.json"), join(folder, "below"))).toEqual({
    code: 1,
    stdout: expect.stringContaining("0 conversations imported, 1 skipped"),
    stderr: expect.stringContaining("no format that a0p knows"),
  });
  expect(await run(join(folder, "missing"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("does not exist"),
  });
});
