import { buffer } from "node:stream/consumers";
import { drizzle } from "drizzle-orm/node-postgres";
import type pg from "pg";
import { findApplied, listApplied, readMigrations } from "@/db/schema-level";
import { AppError } from "@/engine/errors";
import type { Config } from "@/lib/runtime/config";
import { deriveInstanceKeys } from "@/lib/secrets/instance-keys";
import { checkpointKey, placeOfKey } from "@/lib/storage/layout";
import { openStorage } from "@/lib/storage/open-storage";
import type { FileStorage } from "@/lib/storage/storage";
import { inBatches } from "@/lib/workspace/in-batches";
import { listTables, namesMadeBy, STORAGE_TABLES, settleSession } from "./catalogue";
import { dumpBlob, dumpFolder, type Warn } from "./dump-files";
import { dumpSequences, dumpTable } from "./dump-tables";
import { seal } from "./envelope";
import { type Frame, packFrames } from "./records";
import { addToTally, type Tally } from "./tally";

export interface BackupSource extends Pick<Config, "env" | "dataDir" | "secret"> {
  /** A connection of the backup's own. The database may be older than the code, and is only read. */
  client: pg.Client;
  migrationsFolder: string;
  /** The other key of an unfinished change, if whoever restores the backup will have it too. */
  keptApart?: string;
  /** Counts what has gone in. */
  tally: Tally;
  warn: Warn;
}

const listUserIds = async (client: pg.Client) =>
  (await client.query<{ id: string }>("select id from users")).rows.map(({ id }) => id);

/** A backup carries one key, which must open all that is in it. */
async function requireKey({ client, secret, keptApart }: BackupSource): Promise<void> {
  // An older database has no such column.
  const { rows } = await client.query<{ id: string }>(
    "select id from signing_keys where to_jsonb(signing_keys) ->> 'retired_at' is null",
  );
  const keys = deriveInstanceKeys(secret, keptApart);
  const needed = rows.filter(({ id }) => id !== keys.second?.keyId);
  if (needed.length > 1)
    throw new AppError("conflict", "The instance key is being changed. Finish with `a0p key rotate` first.");
  if (needed.some(({ id }) => id !== keys.keyId))
    throw new AppError(
      "conflict",
      "This database is in use with a different instance key. Set A0P_SECRET to that key.",
    );
}

function readCheckpoints(storage: FileStorage, userIds: string[]) {
  return inBatches(userIds, async (userId) => {
    const stored = await storage.open(checkpointKey(userId));
    return { userId, content: stored && (await buffer(stored)) };
  });
}

async function* framesOf(source: BackupSource): AsyncGenerator<Frame> {
  const { client, secret, warn } = source;
  const db = drizzle(client);
  const storage = openStorage(source, db);
  if ((await listApplied(client)).length === 0)
    throw new AppError("not_configured", "This database holds no a0p.");
  // Before the snapshot: a checkpoint newer than its chain would show that chain as cut short.
  const checkpoints = await readCheckpoints(storage, await listUserIds(client));

  await client.query("begin isolation level repeatable read, read only");
  try {
    await settleSession(client);
    await requireKey(source);
    const migrations = await listApplied(client);
    const known = findApplied(readMigrations(source.migrationsFolder), migrations);
    if (!known)
      throw new AppError("conflict", "The database is from a newer a0p than this one. Update a0p first.");
    const [made, all] = [namesMadeBy(known), await listTables(client)];
    for (const { name } of all) if (!made.has(name)) warn(`The table ${name} is not a0p's, and is left out.`);
    const tables = all.filter(({ name }) => made.has(name) && !STORAGE_TABLES.includes(name));
    const hasManifest =
      made.has("stored_files") && (await client.query("select from stored_files limit 1")).rowCount;
    if (hasManifest && !storage.blobs)
      throw new AppError("not_configured", "This a0p keeps its files in Blob. Set BLOB_READ_WRITE_TOKEN.");

    yield { type: "start", createdAt: new Date().toISOString(), migrations, secret };
    for (const table of tables) yield* dumpTable(client, table);
    yield* await dumpSequences(client, tables);
    const userIds = await listUserIds(client);
    // An installation that has been given a token, and has not moved yet, still has its files in the folder.
    if (storage.blobs && !hasManifest)
      warn(`Blob holds no files of this a0p, so any in ${source.dataDir} are taken.`);
    yield* hasManifest && storage.blobs
      ? dumpBlob(db, storage.blobs)
      : dumpFolder(source.dataDir, userIds, warn);
    for (const { userId, content } of checkpoints) {
      if (!content) continue;
      const file = {
        kind: "file",
        mode: 0o600,
        size: content.length,
        modifiedMs: Date.now(),
        target: null,
      } as const;
      yield* [{ type: "entry", path: placeOfKey(checkpointKey(userId)), ...file }, content];
    }
  } finally {
    await client.query("rollback").catch(() => {});
  }
}

/** The bytes of a backup. The server may go on meanwhile. */
export async function* writeBackup(source: BackupSource, passphrase: string): AsyncGenerator<Uint8Array> {
  async function* counted() {
    for await (const frame of framesOf(source)) yield addToTally(source.tally, frame);
  }
  // Begun when it is first read, so that the snapshot does not wait for the key.
  async function* packed() {
    yield* packFrames(counted());
  }
  yield* seal(packed(), passphrase);
}
