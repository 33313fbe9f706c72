import { stringify } from "csv-stringify/sync";
import { z } from "zod";
import type { Scope } from "@/db/scope";
import { groupSpend, listCalls, type Period } from "@/db/stores/spend";
import type { SpendGroup } from "@/engine/budget/spend-report";
import { download } from "@/lib/http/download";
import { monthQuery, periodOf } from "./report-spend";

const ROWS_AT_A_TIME = 1000;
const TOKENS = ["inputTokens", "outputTokens"];
const CALL_COLUMNS = [
  ...["createdAt", "cause", "slot", "provider", "model", "conversationId", "conversationTitle", "outcome"],
  ...[
    ...TOKENS,
    "cacheReadTokens",
    "cacheWriteTokens",
    "reasoningTokens",
    "savedTokens",
    "costUsd",
    "estimated",
  ],
];
const GROUP_COLUMNS = [
  "label",
  "calls",
  ...TOKENS,
  "cachedTokens",
  "savedTokens",
  "unpricedTokens",
  "costUsd",
  "estimatedUsd",
];

export const exportQuery = monthQuery.extend({
  by: z.enum(["call", "day", "model", "cause", "conversation"]).default("call").describe("What one row is"),
});

/** The mark at the start makes a spreadsheet read UTF-8, and a title that looks like a formula stays text. */
const toCsv = (rows: object[], columns: (string | { key: string; header: string })[], first: boolean) =>
  stringify(rows, {
    columns,
    header: first,
    bom: first,
    escape_formulas: true,
    quoted_match: /[\n\r;]/,
    record_delimiter: "windows",
    cast: { boolean: String },
  });

async function* callRows(scope: Scope, period: Period): AsyncIterable<string> {
  for (let before: string | undefined, first = true; first || before; first = false) {
    const calls = await listCalls(scope, { period, before, limit: ROWS_AT_A_TIME });
    yield toCsv(calls, CALL_COLUMNS, first);
    before = calls[ROWS_AT_A_TIME - 1]?.id;
  }
}

/** A sum of unknown costs is unknown too, and must not read as free. */
const groupRow = (group: SpendGroup) =>
  group.costUsd === 0 && group.unpricedTokens > 0 ? { ...group, costUsd: null } : group;

export async function exportSpend(
  scope: Scope,
  { month, by }: z.infer<typeof exportQuery>,
): Promise<Response> {
  const period = periodOf(month);
  const body =
    by === "call"
      ? callRows(scope, period)
      : toCsv(
          (await groupSpend(scope, period, by)).map(groupRow),
          [{ key: "key", header: by }, ...GROUP_COLUMNS],
          true,
        );
  return download(`a0p-spend-${period.from.slice(0, 7)}-by-${by}.csv`, "text/csv", body);
}
