import { z } from "zod";
import type { Scope } from "@/db/scope";
import { firstDayOfSpend, groupSpend, listDailySpend, type Period, totalSpend } from "@/db/stores/spend";
import { readStanding } from "@/db/stores/standing";
import { MICROS_PER_USD, toMicros } from "@/engine/budget/budget";
import { FORECAST_DAYS, forecast } from "@/engine/budget/forecast";
import type { SpendReport } from "@/engine/budget/spend-report";
import { addDays, DAY_MS, firstOfMonth, firstOfNextMonth } from "@/engine/calendar";
import type { CallCause } from "@/engine/model/usage";
import { systemClock } from "@/lib/runtime/system-clock";

const CONVERSATIONS_LISTED = 50;

const CAUSES: Record<string, string> = {
  chat: "Chat",
  job: "Schedules and automations",
  agent: "Sub-agents",
  check: "Checking answers",
  summary: "Summaries",
  title: "Titles",
  api: "Plain model calls",
  tool: "Paid tools",
  test: "Slot tests",
  replay: "Replays",
  hub: "The hub",
  stage: "Drafts and research steps",
  research: "Heartbeat research",
  automation: "Planning automations",
  embedding: "Search by meaning",
  voice: "Voice notes",
} satisfies Record<CallCause | "job", string>;

export const causeInWords = (cause: string) => CAUSES[cause] ?? cause;

export const monthQuery = z.object({
  month: z
    .string()
    .regex(/^2\d{3}-(0[1-9]|1[0-2])$/, "must be a month such as 2026-12")
    .optional()
    .describe("In UTC; by default the current one"),
});

export function periodOf(month: string | undefined): Period {
  const from = month ? `${month}-01` : firstOfMonth(systemClock.today());
  return { from, until: firstOfNextMonth(from) };
}

async function forecastMonth(scope: Scope, limitUsd: number): Promise<SpendReport["forecast"]> {
  const today = systemClock.today();
  const [days, firstDay] = await Promise.all([
    listDailySpend(scope, addDays(firstOfMonth(today), -FORECAST_DAYS)),
    firstDayOfSpend(scope),
  ]);
  if (!firstDay) return null;
  const elapsed = (systemClock.now() % DAY_MS) / DAY_MS;
  const outlook = forecast({ days, today, elapsed, firstDay, limitMicros: toMicros(limitUsd) });
  return {
    dailyUsd: outlook.dailyMicros / MICROS_PER_USD,
    monthEndUsd: outlook.monthEndMicros / MICROS_PER_USD,
    limitReachedOn: outlook.limitReachedOn,
  };
}

export async function reportSpend(scope: Scope, month?: string): Promise<SpendReport> {
  const period = periodOf(month);
  const { monthlyUsd: limitUsd } = (await readStanding(scope)).settings;
  const [total, byDay, byModel, causes, byConversation, outlook] = await Promise.all([
    totalSpend(scope, period),
    groupSpend(scope, period, "day"),
    groupSpend(scope, period, "model"),
    groupSpend(scope, period, "cause"),
    groupSpend(scope, period, "conversation", CONVERSATIONS_LISTED),
    period.from === periodOf(undefined).from ? forecastMonth(scope, limitUsd) : null,
  ]);
  const byCause = causes.map((group) => ({ ...group, label: causeInWords(group.key) }));
  return {
    month: period.from.slice(0, 7),
    limitUsd,
    total,
    byDay,
    byModel,
    byCause,
    byConversation,
    forecast: outlook,
  };
}
