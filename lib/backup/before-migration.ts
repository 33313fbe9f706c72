import type pg from "pg";
import { AppError, messageOf } from "@/engine/errors";
import { migrationsFolderOf } from "@/lib/runtime/migrations-folder";
import type { Runtime } from "@/lib/runtime/runtime";
import type { BlobStore } from "@/lib/storage/blob/blob-store";
import { addToSeries, makeDefaultFolder } from "./series";
import { newTally } from "./tally";
import { writeBackup } from "./write-backup";

const PREFIX = "before-migration";
const KEPT = 2;

/** A function that is cut off says nothing, and the next would start over. */
async function* within(ms: number, content: AsyncIterable<Uint8Array>) {
  const deadline = Date.now() + ms;
  for await (const chunk of content) {
    if (Date.now() > deadline) throw new Error("It takes too long for a function.");
    yield chunk;
  }
}

async function intoBlob(blobs: BlobStore, level: number, content: AsyncIterable<Uint8Array>) {
  const nameAt = (each: number) => `backups/${PREFIX}-${each}.backup`;
  await blobs.put(nameAt(level), content);
  await blobs.remove(Array.from({ length: level }, (_, earlier) => nameAt(earlier))).catch(() => {});
  return `a0p/${nameAt(level)} in the Blob store`;
}

/** Nobody is there to type a passphrase, so the instance key is it: without that key the data is of no use anyway. */
export async function backUpBeforeMigration(
  runtime: Runtime,
  client: pg.Client,
  level: number,
): Promise<void> {
  const { config, storage, log } = runtime;
  if (!config.migrationBackup)
    return log("Migrating the database without a backup, as A0P_MIGRATION_BACKUP=0 asks.");
  log("Backing up before the database is migrated.");
  const source = {
    ...config,
    client,
    tally: newTally(),
    migrationsFolder: migrationsFolderOf(config),
    warn: log,
  };
  const whole = writeBackup({ ...source, keptApart: config.secondSecret }, config.secret.trim());
  const content = config.serverless ? within(config.functionMs / 2, whole) : whole;
  async function intoFolder() {
    const series = { folder: await makeDefaultFolder(config.dataDir), prefix: PREFIX, keep: KEPT };
    return (await addToSeries(series, Date.now(), content)).file;
  }
  const place = await (storage.blobs ? intoBlob(storage.blobs, level, content) : intoFolder()).catch(
    (error) => {
      throw new AppError(
        "conflict",
        `The database has to be migrated, and the backup that comes first failed. ${messageOf(error)}\n` +
          "Nothing was changed. Mend that, or make your own with `a0p backup` and start once with A0P_MIGRATION_BACKUP=0.",
      );
    },
  );
  log(`Wrote ${place}. Its passphrase is the instance key.`);
}
