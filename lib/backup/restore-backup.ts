import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import { MIGRATION_LOCK } from "@/db/migrate";
import { findApplied, readMigrations } from "@/db/schema-level";
import { AppError } from "@/engine/errors";
import type { Config } from "@/lib/runtime/config";
import { readBlobSettings } from "@/lib/storage/blob/blob-settings";
import { settleSession } from "./catalogue";
import type { Warn } from "./dump-files";
import { damaged, unseal } from "./envelope";
import type { FileTarget } from "./file-target";
import { intoBlob } from "./into-blob";
import { intoFolder } from "./into-folder";
import { applyMigrations, clearDatabase, loadTables } from "./load-tables";
import { TOP_FOLDERS } from "./places";
import { type Records, readRecords } from "./records";
import { addToTally, newTally, type Tally } from "./tally";

export interface RestoreTarget extends Pick<Config, "env" | "dataDir"> {
  /** A connection of the restore's own. */
  client: pg.Client;
  migrationsFolder: string;
  /** The key that the target has been given, if any. It must be the backup's. */
  secret?: string;
  /** Called just before the commit: the data is of no use without this key. */
  keepKey(secret: string): void;
  warn: Warn;
}

async function loadFiles(records: Records, files: FileTarget, tally: Tally): Promise<void> {
  for await (const record of records.each("entry")) {
    const { type: _type, ...entry } = addToTally(tally, record);
    const [top = "", ...names] = entry.path.split("/");
    // A link above a workspace would lead the server out of its data folder.
    const isInside = TOP_FOLDERS.includes(top) && names.length >= (entry.kind === "link" ? 2 : 1);
    if (!isInside || names.some((name) => ["", ".", ".."].includes(name))) throw damaged(`at ${entry.path}`);
    await files.add(entry, records.content());
  }
}

/** Loads a backup into an empty a0p: all of it, or nothing. */
export async function restoreBackup(
  target: RestoreTarget,
  backup: AsyncIterable<Uint8Array>,
  passphrase: string,
) {
  const { client, warn } = target;
  const blob = readBlobSettings(target.env);
  const migrations = readMigrations(target.migrationsFolder);
  const records = readRecords(unseal(backup, passphrase));
  const tally = newTally();
  let files: FileTarget | undefined;
  try {
    const { secret, createdAt, ...start } = await records.start();
    const applied = findApplied(migrations, start.migrations);
    if (!applied)
      throw new AppError("conflict", "The backup is from a newer a0p than this one. Update a0p first.");
    if (target.secret && target.secret !== secret)
      throw new AppError(
        "conflict",
        "A0P_SECRET is set, and is not the key in the backup. Unset it, and you will be given that key.",
      );

    await client.query("begin");
    await settleSession(client);
    await client.query(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
    await clearDatabase(client, migrations);
    files = blob ? intoBlob(blob, drizzle(client), warn) : await intoFolder(target.dataDir);
    await applyMigrations(client, applied);
    await loadTables(client, records, tally);
    await applyMigrations(
      client,
      migrations.filter((migration) => !applied.includes(migration)),
    );
    await loadFiles(records, files, tally);
    await records.end();
    await files.publish();
    target.keepKey(secret);
    // If the answer to the commit is lost, it may have gone through, and the files must stay.
    files = undefined;
    await client.query("commit");
    return { secret, createdAt, tally };
  } catch (error) {
    await client.query("rollback").catch(() => {});
    await files
      ?.abandon()
      .catch(() => warn("Some of the files that were written could not be removed again."));
    throw error;
  } finally {
    await records.close();
  }
}
