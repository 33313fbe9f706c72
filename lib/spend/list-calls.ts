import type { Scope } from "@/db/scope";
import { listCalls } from "@/db/stores/spend";
import { periodOf } from "./report-spend";

/** The ledger, newest first: one month's, or all of it. */
export async function listSpendHistory(
  scope: Scope,
  page: { month?: string; before?: string; limit?: number },
) {
  const { month, before, limit = 100 } = page;
  return { calls: await listCalls(scope, { period: month ? periodOf(month) : undefined, before, limit }) };
}
