import type { MigrationMeta } from "drizzle-orm/migrator";
import type pg from "pg";
import { listApplied } from "@/db/schema-level";
import { AppError } from "@/engine/errors";
import { listTables, namesMadeBy, quoted } from "./catalogue";
import { damaged } from "./envelope";
import type { Records } from "./records";
import { addToTally, type Tally } from "./tally";

/** An a0p that has been started, and has no account yet, is empty too. Its tables go, to be made as the backup has them. */
export async function clearDatabase(client: pg.Client, migrations: MigrationMeta[]): Promise<void> {
  const made = namesMadeBy(migrations);
  const tables = (await listTables(client)).map(({ name }) => name);
  const isOurs = (await listApplied(client)).length > 0;
  const foreign = tables.find((name) => !isOurs || !made.has(name));
  if (foreign)
    throw new AppError(
      "conflict",
      `The database is not empty: it has a table ${foreign}. Restore into a new one.`,
    );
  if (tables.includes("users")) {
    const refuseAccounts = async () => {
      if ((await client.query("select from users limit 1")).rowCount)
        throw new AppError(
          "conflict",
          "This a0p is not empty: it has accounts. Restore into a new data folder or database.",
        );
    };
    // Without the lock first, which would hold up an a0p that is in use.
    await refuseAccounts();
    await client.query("lock table users");
    await refuseAccounts();
  }
  if (tables.length > 0) await client.query(`drop table ${tables.map(quoted).join(", ")} cascade`);
  const { rows } = await client.query<{ signature: string }>(
    "select oid::regprocedure::text as signature from pg_proc where pronamespace = 'public'::regnamespace and proname = any($1)",
    [[...made]],
  );
  for (const { signature } of rows) await client.query(`drop function ${signature}`);
  await client.query(`
    create schema if not exists drizzle;
    drop table if exists drizzle.__drizzle_migrations;
    create table drizzle.__drizzle_migrations (id serial primary key, hash text not null, created_at bigint)`);
}

/** As Drizzle's migrator does, but inside the open transaction. */
export async function applyMigrations(client: pg.Client, migrations: MigrationMeta[]): Promise<void> {
  for (const { sql, hash, folderMillis } of migrations) {
    await client.query(sql.join("\n;"));
    await client.query("insert into drizzle.__drizzle_migrations (hash, created_at) values ($1, $2)", [
      hash,
      folderMillis,
    ]);
  }
}

/** Rows come in no order that references allow, and triggers have had their say. Both are put back, and checked, after `load`. */
async function withoutRules(client: pg.Client, load: () => Promise<void>): Promise<void> {
  const { rows } = await client.query<{ off: string; on: string }>(`
    select format('alter table %s drop constraint %I', conrelid::regclass, conname) as off,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as on
    from pg_constraint where contype = 'f' and conparentid = 0 and connamespace = 'public'::regnamespace
    union all
    select format('alter table %s disable trigger %I', tgrelid::regclass, tgname),
      format('alter table %s enable trigger %I', tgrelid::regclass, tgname)
    from pg_trigger join pg_class on pg_class.oid = tgrelid
    where not tgisinternal and tgenabled = 'O' and relnamespace = 'public'::regnamespace`);
  await client.query(rows.map(({ off }) => off).join(";"));
  await load();
  await client.query(rows.map(({ on }) => on).join(";"));
}

export async function loadTables(client: pg.Client, records: Records, tally: Tally): Promise<void> {
  const tables = new Map((await listTables(client)).map(({ name, columns }) => [name, columns]));
  await withoutRules(client, async () => {
    for await (const batch of records.each("rows")) {
      const { table, columns, rows } = addToTally(tally, batch);
      const values = columns.map((column, index) => {
        const type = tables.get(table)?.find(({ name }) => name === column)?.type;
        if (!type) throw damaged(`at ${table}.${column}, which its migrations do not make`);
        return `(row->>${index})::${type}`;
      });
      await client.query(
        `insert into ${quoted(table)} (${columns.map(quoted).join(", ")}) overriding system value
        select ${values.join(", ")} from jsonb_array_elements($1) as rows (row)`,
        [JSON.stringify(rows)],
      );
    }
  });
  for await (const { name, value } of records.each("sequence"))
    await client.query("select setval($1, $2)", [quoted(name), value]);
}
