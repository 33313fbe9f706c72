import fs from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { readConfig } from "@/lib/runtime/config";
import { createRuntime } from "@/lib/runtime/create-runtime";
import { deriveInstanceKeys } from "@/lib/secrets/instance-keys";
import { fileOf, PASSPHRASE, readStored } from "@/tests/releases/stored";
import { startBlob } from "@/tests/stand-ins/blob";
import { migrationsUpTo, newMachine, restoreInto } from "@/tests/support/backups";
import { everyRow, query } from "@/tests/support/database";
import { treeOf } from "@/tests/support/files";

const RELEASE = "0.1.0";
const LEVEL = readStored(RELEASE, "answers").migrations;
const SECRET = { A0P_SECRET: "the key of a new a0p" };

/** As that release's own `a0p restore` would. */
const restoreAsReleased = async (bytes, passphrase, env = {}) =>
  restoreInto(await newMachine(env, { empty: true }), bytes, passphrase, {
    migrationsFolder: migrationsUpTo(LEVEL),
  });
const released = (env) => restoreAsReleased(fs.readFileSync(fileOf(RELEASE, "data.backup")), PASSPHRASE, env);
const levelOf = async (env) =>
  (await query(env.DATABASE_URL, "select from drizzle.__drizzle_migrations")).length;
const backupsOf = (env) => join(env.A0P_DATA_DIR, "backups");

async function start(env) {
  const runtime = await createRuntime(readConfig(env));
  await runtime.database.close();
  return runtime;
}

it("migrates only after a backup, from which the earlier release can go back", async () => {
  const env = await released();
  const before = await everyRow(env.DATABASE_URL);

  fs.writeFileSync(backupsOf(env), "in the folder's way");
  await expect(start(env)).rejects.toThrow(/the backup that comes first failed.*A0P_MIGRATION_BACKUP=0/s);
  expect(await levelOf(env)).toBe(LEVEL);

  fs.rmSync(backupsOf(env));
  await Promise.all([start(env), start(env)]);
  expect(await levelOf(env)).toBeGreaterThan(LEVEL);
  const made = fs.readdirSync(backupsOf(env));
  expect(made).toEqual([expect.stringMatching(/^before-migration-.*Z\.backup$/)]);

  const back = await restoreAsReleased(fs.readFileSync(join(backupsOf(env), made[0])), env.A0P_SECRET);
  expect(await everyRow(back.DATABASE_URL)).toEqual(before);
  const [was, is] = [env, back].map(({ A0P_DATA_DIR }) => treeOf(join(A0P_DATA_DIR, "workspaces")));
  expect(is).toEqual(was);

  await start({ ...back, A0P_MIGRATION_BACKUP: "0" });
  expect([await levelOf(back), fs.existsSync(backupsOf(back))]).toEqual([await levelOf(env), false]);
});

it("keeps it in Blob on a serverless host, also while the key is being changed", async () => {
  const blob = await startBlob();
  onTestFinished(blob.close);
  const env = await released(blob.env);
  await query(env.DATABASE_URL, "insert into signing_keys (id, public_key) values ($1, '')", [
    deriveInstanceKeys(SECRET.A0P_SECRET).keyId,
  ]);
  const { storage } = await start({ ...env, A0P_SERVERLESS: "1", A0P_SECOND_SECRET: SECRET.A0P_SECRET });
  const bytes = await buffer(await storage.blobs.open(`backups/before-migration-${LEVEL}.backup`));
  const back = await restoreAsReleased(bytes, env.A0P_SECRET);
  expect(Object.keys(treeOf(back.A0P_DATA_DIR))).toContainEqual(expect.stringMatching(/notes\/é\.md$/));
});

it("makes none for a new database, and refuses one that a newer a0p has migrated", async () => {
  const env = await newMachine(SECRET, { empty: true });
  await start(env);
  expect(fs.readdirSync(env.A0P_DATA_DIR)).toEqual([]);

  await query(
    env.DATABASE_URL,
    "insert into drizzle.__drizzle_migrations (hash, created_at) values ('', 9e12)",
  );
  const refusal = { code: "conflict", message: expect.stringContaining("from a newer a0p") };
  await expect(start(env)).rejects.toMatchObject(refusal);
});
