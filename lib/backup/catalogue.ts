import type { MigrationMeta } from "drizzle-orm/migrator";
import pg from "pg";
import { AppError, messageOf } from "@/engine/errors";

export const quoted = pg.escapeIdentifier;

/** They say where files lie in one Blob store. A backup has the files themselves. */
export const STORAGE_TABLES = ["stored_files", "file_stamps", "loose_blobs"];

export interface Table {
  name: string;
  columns: { name: string; type: string }[];
}

export async function connect(connectionString: string): Promise<pg.Client> {
  // A lost connection fails the next query.
  const client = new pg.Client({ connectionString, connectionTimeoutMillis: 10_000 }).on("error", () => {});
  await client.connect().catch((error: unknown) => {
    throw new AppError("unavailable", `The database cannot be reached: ${messageOf(error)}`);
  });
  return client;
}

/** For the open transaction: values read and write alike on any server, and long work is not ended. */
export async function settleSession(client: pg.Client): Promise<void> {
  await client.query(`
    set local search_path = public; set local datestyle = 'ISO, YMD'; set local intervalstyle = postgres;
    set local extra_float_digits = 3; set local bytea_output = hex;
    set local statement_timeout = 0; set local idle_in_transaction_session_timeout = 0`);
}

/** Tells a0p's tables and functions from those of another program in the same database. */
export function namesMadeBy(migrations: MigrationMeta[]): Set<string> {
  const making =
    /(?:create (?:or replace )?(?:table|function)(?: if not exists)?|rename to) (?:"?public"?\.)?"?(\w+)/gi;
  const text = migrations.flatMap(({ sql }) => sql).join("\n");
  return new Set([...text.matchAll(making)].map(([, name = ""]) => name));
}

/** Without the columns that PostgreSQL computes. A partitioned table stands for its parts. */
export async function listTables(client: pg.Client): Promise<Table[]> {
  const { rows } = await client.query<Table>(`
    select relname as name,
      json_agg(json_build_object('name', attname, 'type', format_type(atttypid, atttypmod)) order by attnum) as columns
    from pg_class join pg_attribute on attrelid = pg_class.oid
    where relnamespace = 'public'::regnamespace and relkind in ('r', 'p') and not relispartition
      and attnum > 0 and not attisdropped and attgenerated = ''
    group by relname order by relname`);
  return rows;
}
