import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startModel } from "./stand-ins/model";
import { openChat, textOf, verifyChain } from "./support/chat";
import { query } from "./support/database";
import { a0p } from "./support/run-a0p";
import { startServer } from "./support/server";
import { tempFolder } from "./support/temp-folder";

const API_KEY = "sk-sealed-in-the-database-0123456789";

test("the commands move a running a0p to a new machine, examine it running or not, and refuse a newer database", async () => {
  const model = await startModel(() => "The key opened.", { apiKey: API_KEY });
  const old = await startServer();
  onTestFinished(() => Promise.all([old.stop(), model.stop()]));
  const slot = { provider: "openai-compatible", baseUrl: model.url, model: "stand-in", apiKey: API_KEY };
  await old.api("/api/agent/slots/a", { method: "PATCH", json: slot });
  await old.api("/api/files/write", { json: { path: "note.md", content: "kept" } });
  await openChat(old, { id: "moved" }).say("Before.");

  await old.api("/api/admin/backups", { method: "PUT", json: { passphrase: "a long enough passphrase" } });
  await expect
    .poll(async () => (await (await old.api("/api/admin/backups")).json()).plan.last, { timeout: 60_000 })
    .toBeTruthy();

  const usb = tempFolder();
  const withPassphrase = [join(usb, "a0p.backup"), "--passphrase-file", join(usb, "passphrase")];
  writeFileSync(join(usb, "passphrase"), "\ufeffas Notepad saves it\r\n");
  const backup = await a0p(["backup", ...withPassphrase], {
    A0P_DATA_DIR: old.dataDir,
    DATABASE_URL: old.databaseUrl,
  });
  expect(backup).toMatchObject({ code: 0, stderr: "" });

  const here = { A0P_DATA_DIR: tempFolder(), PORT: "0" };
  expect(await a0p(["restore", ...withPassphrase], here)).toMatchObject({ code: 0 });
  expect(await a0p(["doctor"], here)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /It is not running.*opens its 2 stored secrets.*offers stand-in.*0 failures/s,
    ),
  });

  const env = { A0P_OWNER_TOKEN: old.ownerToken };
  const moved = await startServer({ dataDir: here.A0P_DATA_DIR, privatePostgres: true, env });
  onTestFinished(moved.stop);
  const chat = openChat(moved, { id: "moved" });
  await chat.say("After.");
  expect((await chat.read()).messages.map(textOf)).toEqual([
    "Before.",
    "The key opened.",
    "After.",
    "The key opened.",
  ]);
  expect(await (await moved.api("/api/files/read?path=note.md")).json()).toMatchObject({ content: "kept" });
  const series = [old, moved].map(
    async ({ databaseUrl }) => (await query(databaseUrl, "select series from backup_plans"))[0].series,
  );
  expect(new Set(await Promise.all(series)).size).toBe(2);
  expect(await verifyChain(moved)).toMatchObject({ valid: true });

  await query(
    moved.databaseUrl,
    "insert into drizzle.__drizzle_migrations (hash, created_at) values ('', 9e12)",
  );
  const newer = expect.stringContaining("from a newer a0p");
  const [doctor, token] = await Promise.all([a0p(["doctor"], here), a0p(["token"], here)]);
  expect(doctor).toMatchObject({ code: 1, stdout: newer });
  expect(doctor.stdout).toContain(`It is running at ${moved.url}`);
  expect(token).toMatchObject({ code: 1, stderr: newer });
  await expect(moved.restart()).rejects.toThrow(/exited with 1.*from a newer a0p/s);
}, 240_000);
