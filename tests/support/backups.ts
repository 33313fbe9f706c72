import fs from "node:fs";
import { Readable } from "node:stream";
import { expect, onTestFinished } from "vitest";
import { connect } from "@/lib/backup/catalogue";
import { restoreBackup } from "@/lib/backup/restore-backup";
import { startApp } from "./app";
import { createTestDatabase } from "./database";
import { tempFolder } from "./temp-folder";

const MIGRATIONS = "db/migrations";

/** Gives the machine's settings, with the backup's key. */
export async function restoreInto(env, bytes, passphrase, options = {}) {
  const { migrationsFolder = MIGRATIONS, keepKey = () => {}, warn = expect.unreachable } = options;
  const client = await connect(env.DATABASE_URL);
  const target = {
    client,
    env,
    dataDir: env.A0P_DATA_DIR,
    secret: env.A0P_SECRET,
    migrationsFolder,
    keepKey,
    warn,
  };
  const { secret } = await restoreBackup(target, Readable.from([bytes]), passphrase).finally(() =>
    client.end(),
  );
  return { ...env, A0P_SECRET: secret };
}

export async function newMachine(env = {}, options = {}) {
  const database = await createTestDatabase(options);
  onTestFinished(database.drop);
  return { DATABASE_URL: database.url, A0P_DATA_DIR: tempFolder(), ...env };
}

export async function started(env, options = {}) {
  const app = await startApp(env, options);
  onTestFinished(app.stop);
  return { ...app, databaseUrl: app.env.DATABASE_URL, dataDir: app.env.A0P_DATA_DIR };
}

export function migrationsUpTo(count) {
  const folder = tempFolder();
  fs.cpSync(MIGRATIONS, folder, { recursive: true });
  const journal = JSON.parse(fs.readFileSync(`${folder}/meta/_journal.json`, "utf8"));
  fs.writeFileSync(
    `${folder}/meta/_journal.json`,
    JSON.stringify({ entries: journal.entries.slice(0, count) }),
  );
  return folder;
}
