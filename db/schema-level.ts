import { type MigrationMeta, readMigrationFiles } from "drizzle-orm/migrator";
import type pg from "pg";
import { AppError } from "@/engine/errors";
import { counted } from "@/engine/text/counted";

export const readMigrations = (migrationsFolder: string) => readMigrationFiles({ migrationsFolder });

/** When each migration that the database has had was made. */
export async function listApplied(client: pg.Client): Promise<number[]> {
  const found = await client.query("select where to_regclass('drizzle.__drizzle_migrations') is not null");
  if (found.rowCount === 0) return [];
  const { rows } = await client.query<{ created_at: string }>(
    "select created_at from drizzle.__drizzle_migrations order by created_at",
  );
  return rows.map((row) => Number(row.created_at));
}

/** The migrations that were applied, or undefined if this code lacks one of them. */
export function findApplied(migrations: MigrationMeta[], applied: number[]): MigrationMeta[] | undefined {
  const known = migrations.filter(({ folderMillis }) => applied.includes(folderMillis));
  return known.length === new Set(applied).size ? known : undefined;
}

/** How many migrations the database has had, and lacks. One that a newer a0p has migrated is refused. */
export async function readSchemaLevel(client: pg.Client, migrationsFolder: string) {
  const known = readMigrations(migrationsFolder).map(({ folderMillis }) => folderMillis);
  const applied = await listApplied(client);
  const unknown = applied.filter((made) => !known.includes(made));
  if (unknown.length > 0)
    throw new AppError(
      "conflict",
      `The database is from a newer a0p than this one: it has had ${counted(unknown.length, "migration")} that this one lacks. ` +
        "Update a0p, or restore the backup that was made before that migration (docs/backup.md).",
    );
  // Drizzle applies only what is later than the last one.
  return { applied: applied.length, pending: known.filter((made) => made > (applied.at(-1) ?? 0)).length };
}
