import { listUserTables, readUserRows, type UserTable } from "@/db/stores/user-tables";
import type { Redactor } from "@/engine/text/redact";
import { redactJson } from "@/engine/text/redact-json";
import type { FileToZip } from "@/lib/archive/write-zip";
import { asJsonLines } from "@/lib/http/download";
import type { UserRuntime } from "@/lib/runtime/caller";

/** Tables of a user's that are not written out row by row, and why. */
export const NOT_AS_ROWS: Record<string, string> = {
  audit_events: "it is audit.jsonl, which can be verified",
  audit_heads: "it is the first line of audit.jsonl",
  search_passages: "it is an index, made from the conversations and facts",
  search_postings: "the same index",
  search_sketches: "the same index",
  search_totals: "the same index",
};

/** Besides every column whose name begins with `sealed`. */
const SECRET_COLUMNS = new Set([
  "api_tokens.hash",
  "invitations.hash",
  "schedules.secret_digest",
  "second_factors.recovery_hashes",
  "surface_link_codes.digest",
  // It can hold a chat app's token for one reply.
  "surface_outbox.place",
]);

export const isSecretColumn = (table: string, column: string) =>
  column.startsWith("sealed") || SECRET_COLUMNS.has(`${table}.${column}`);

async function* pagesOf(user: UserRuntime, table: UserTable, redact: Redactor) {
  const columns = table.columns.filter((column) => !isSecretColumn(table.name, column));
  for await (const rows of readUserRows(user, { ...table, columns })) yield redactJson(rows, redact);
}

/** Every row of the user's, as it is stored: a file for each table, and a line for each row. */
export async function* tableFiles(user: UserRuntime, redact: Redactor): AsyncGenerator<FileToZip> {
  for (const table of await listUserTables(user.db))
    if (!(table.name in NOT_AS_ROWS))
      yield { path: `${table.name}.jsonl`, content: asJsonLines(pagesOf(user, table, redact)) };
}
