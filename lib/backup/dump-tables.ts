import type pg from "pg";
import { quoted, type Table } from "./catalogue";
import type { RecordOf } from "./records";

const BATCH_CHARS = 2_000_000;
const [FIRST_BATCH, MOST_ROWS] = [16, 1000];

export async function* dumpTable(client: pg.Client, table: Table): AsyncGenerator<RecordOf<"rows">> {
  const columns = table.columns.map(({ name }) => name);
  const values = columns.map((name) => `${quoted(name)}::text`).join(", ");
  await client.query(`declare dump no scroll cursor for select ${values} from ${quoted(table.name)}`);
  for (let count = FIRST_BATCH; ; ) {
    const { rows } = await client.query<(string | null)[]>({
      text: `fetch ${count} from dump`,
      rowMode: "array",
    });
    if (rows.length > 0) yield { type: "rows", table: table.name, columns, rows };
    if (rows.length < count) break;
    // Rows differ in size a thousandfold from one table to the next.
    const chars = rows.flat().reduce((sum, value) => sum + (value?.length ?? 0), 1);
    count = Math.min(MOST_ROWS, count * 4, Math.ceil((count * BATCH_CHARS) / chars));
  }
  await client.query("close dump");
}

/** A sequence is in no snapshot. Read after it, it is at least as far on as any row. */
export async function dumpSequences(client: pg.Client, tables: Table[]): Promise<RecordOf<"sequence">[]> {
  const { rows } = await client.query<RecordOf<"sequence">>(
    `select 'sequence' as type, sequence.relname as name, pg_sequence_last_value(sequence.oid)::text as value
    from pg_class sequence
      join pg_depend on objid = sequence.oid and classid = 'pg_class'::regclass and deptype in ('a', 'i')
      join pg_class owner on owner.oid = refobjid
    where sequence.relkind = 'S' and owner.relnamespace = 'public'::regnamespace and owner.relname = any($1)`,
    [tables.map(({ name }) => name)],
  );
  return rows.filter(({ value }) => value !== null);
}
