import type pg from "pg";
import { serverAccount } from "@/cli/postgres/account";
import { clusterFolder, majorVersionOf } from "@/cli/postgres/cluster";
import { findPrograms, OLDEST_MAJOR } from "@/cli/postgres/programs";
import { readSchemaLevel } from "@/db/schema-level";
import { isAppError } from "@/engine/errors";
import { counted } from "@/engine/text/counted";
import { formatBytes } from "@/engine/text/format-bytes";
import { about, type Finding } from "./finding";

const database = about("Database");

/** For a private database, before anything starts it: a start would install the programs. */
export function checkPrograms(dataDir: string): Finding {
  const folder = clusterFolder(dataDir);
  const major = majorVersionOf(folder);
  const programs = findPrograms({ major, account: serverAccount(folder) });
  if (programs)
    return database.ok(`There is none yet. The first start makes it with the PostgreSQL in ${programs}.`);
  if (major)
    return database.fail(
      `It was made by PostgreSQL ${major}, which is not installed.`,
      `Install the package postgresql-${major}, or let \`a0p start\` try to.`,
    );
  return database.warn(
    "PostgreSQL is not installed.",
    `\`a0p start\` tries to install it. Or install version ${OLDEST_MAJOR} or newer yourself, or set DATABASE_URL.`,
  );
}

export async function checkPostgres(client: pg.Client): Promise<Finding> {
  const { rows } = await client.query<{ major: number; bytes: string; writable: boolean; synced: boolean }>(
    `select current_setting('server_version_num')::int / 10000 as major, pg_database_size(current_database()) as bytes,
      not current_setting('transaction_read_only')::bool and has_schema_privilege('public', 'create') as writable,
      current_setting('fsync')::bool and current_setting('synchronous_commit') <> 'off' as synced`,
  );
  const { major = 0, bytes, writable, synced } = rows[0] ?? {};
  const text = `PostgreSQL ${major} answers, and holds ${formatBytes(Number(bytes))}.`;
  if (major < OLDEST_MAJOR) return database.fail(text, `a0p needs version ${OLDEST_MAJOR} or newer.`);
  if (!writable)
    return database.fail(
      `${text} a0p may not write to it.`,
      "Name the primary in DATABASE_URL, with the user that owns the database.",
    );
  if (synced) return database.ok(text);
  return database.warn(`${text} A power cut would lose commits.`, "Turn fsync and synchronous_commit on.");
}

/** What the database holds. This code reads `current` rows, and of `older` ones only which key they have. */
export type Rows = "none" | "current" | "older" | "unreadable";

export async function checkSchema(
  client: pg.Client,
  migrationsFolder: string,
): Promise<{ rows: Rows; finding: Finding }> {
  const schema = about("Schema");
  try {
    const { applied, pending } = await readSchemaLevel(client, migrationsFolder);
    if (pending === 0)
      return { rows: "current", finding: schema.ok(`It has had all ${applied} migrations.`) };
    if (applied === 0)
      return { rows: "none", finding: schema.ok("The database is empty. The first start makes its tables.") };
    const text = `It lacks ${counted(pending, "migration")}, so what is stored was not checked.`;
    return {
      rows: "older",
      finding: schema.warn(text, "Start a0p, which backs up and migrates. Then run this again."),
    };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { rows: "unreadable", finding: schema.fail(error.message) };
  }
}
