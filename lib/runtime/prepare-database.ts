import { migrateDatabase } from "@/db/migrate";
import { claimSigningKey } from "@/db/stores/audit";
import { AppError, isAppError, messageOf } from "@/engine/errors";
import { migrationsFolderOf } from "./migrations-folder";
import type { Runtime } from "./runtime";

export const differentKey = () =>
  new AppError(
    "conflict",
    "This database was set up with a different instance key. Use the data folder that it was first " +
      "started with, or set A0P_SECRET to that folder's key. If you are changing the key, keep the other one in " +
      "A0P_SECOND_SECRET until `a0p key rotate` has run.",
  );

/** Every way into a database passes here: a server, a function and a command. */
export async function prepareDatabase(runtime: Runtime): Promise<void> {
  const { config, database, keys } = runtime;
  await migrateDatabase(config.databaseAccess.directUrl, migrationsFolderOf(config), async (client, level) =>
    (await import("@/lib/backup/before-migration")).backUpBeforeMigration(runtime, client, level),
  ).catch((error) => {
    if (isAppError(error)) throw error;
    const cause = error instanceof Error && error.cause ? error.cause : error;
    throw new AppError("unavailable", `The database could not be prepared: ${messageOf(cause)}`);
  });
  const key = { id: keys.keyId, publicKey: keys.publicKey };
  if (!(await claimSigningKey(database.db, key, keys.second?.keyId))) throw differentKey();
}
