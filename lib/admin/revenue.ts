import { z } from "zod";
import { costByMonth, costByUser } from "@/db/stores/owners-cost";
import { revenueByMonth, revenueByUser } from "@/db/stores/revenue";
import { readEmails } from "@/db/stores/users";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import { addDays, firstOfMonth } from "@/engine/calendar";
import type { Amounts, RevenueReport } from "@/engine/members/views";
import { pageLimit } from "@/lib/http/common-schemas";
import type { Caller } from "@/lib/runtime/caller";

const MONTHS = 12;

export const revenueQuery = z.object({
  month: z
    .string()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "must be a month, such as 2026-03")
    .optional()
    .describe("For the list of users; this UTC month if left out"),
  sort: z.enum(["cost", "revenue", "loss"]).default("cost"),
  limit: pageLimit,
});

const RANKS = {
  cost: ({ costUsd }: Amounts) => costUsd,
  revenue: ({ revenueUsd }: Amounts) => revenueUsd,
  loss: ({ costUsd, revenueUsd }: Amounts) => costUsd - revenueUsd,
};

const inUsd = (revenue = 0, cost = 0): Amounts => ({
  revenueUsd: revenue / MICROS_PER_USD,
  costUsd: cost / MICROS_PER_USD,
});

/** Their first days, oldest first. */
function monthsUpTo(today: string): string[] {
  const firsts = [];
  for (let first = firstOfMonth(today); firsts.length < MONTHS; first = firstOfMonth(addDays(first, -1)))
    firsts.unshift(first);
  return firsts;
}

export async function reportRevenue(
  { db, runtime }: Caller,
  query: z.output<typeof revenueQuery>,
): Promise<RevenueReport> {
  const today = runtime.clock.today();
  const { month = today.slice(0, 7), sort, limit = 50 } = query;
  const firsts = monthsUpTo(today);
  const [earned, spent, paidBy, spentBy] = await Promise.all([
    revenueByMonth(db).then((rows) => new Map(rows.map((row) => [row.month, row.netMicros]))),
    costByMonth(db, firsts[0] ?? today),
    revenueByUser(db, month).then((rows) => new Map(rows.map((row) => [row.userId, row.netMicros]))),
    costByUser(db, `${month}-01`),
  ]);
  const ranked = [...new Set([...paidBy.keys(), ...spentBy.keys()])]
    .map((id) => ({ id, ...inUsd(paidBy.get(id), spentBy.get(id)) }))
    .sort((a, b) => RANKS[sort](b) - RANKS[sort](a));
  const shown = ranked.slice(0, limit);
  const emails = await readEmails(
    db,
    shown.flatMap(({ id }) => id ?? []),
  );
  return {
    months: firsts
      .map((first) => first.slice(0, 7))
      .map((each) => ({ month: each, ...inUsd(earned.get(each), spent.get(each)) })),
    month,
    users: shown.map((user) => ({ ...user, email: emails.get(user.id ?? "") ?? null })),
    moreUsers: ranked.length - shown.length,
  };
}
