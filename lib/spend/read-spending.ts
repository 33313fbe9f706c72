import { describeLimits } from "@/lib/budget/budget";
import type { Caller } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { listSettings } from "@/lib/settings/settings";
import { monthQuery, reportSpend } from "./report-spend";

/** For a page. A query that names no month, or a wrong one, gives this month. */
export async function readSpending(caller: Caller, query: unknown) {
  const [report, limits, settings] = await Promise.all([
    reportSpend(caller, monthQuery.safeParse(query).data?.month),
    describeLimits(caller),
    listSettings(caller),
  ]);
  return { report, limits, settings, today: systemClock.today() };
}
