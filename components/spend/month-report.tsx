import { ChartColumn, ChevronLeft, ChevronRight, Download } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { Limit } from "@/engine/budget/budget";
import type { SpendGroup, SpendReport } from "@/engine/budget/spend-report";
import { addDays, firstOfNextMonth } from "@/engine/calendar";
import { Breakdown, type BreakdownRow } from "./breakdown";
import { formatDay, formatMonth, formatTokens, formatUsd } from "./format";
import { LazyDayChart } from "./lazy-day-chart";
import { LimitMeters } from "./limit-meters";

function MonthLink({ day, children }: { day: string; children: ReactNode }) {
  const month = day.slice(0, 7);
  return (
    <Button asChild variant="ghost" size="icon">
      <Link href={`?month=${month}`} aria-label={formatMonth(month)}>
        {children}
      </Link>
    </Button>
  );
}

function outlookOf({ forecast, total, limitUsd }: SpendReport, today: string): string | undefined {
  if (!forecast || total.costUsd === 0 || total.costUsd >= limitUsd) return undefined;
  const pace = `At about ${formatUsd(forecast.dailyUsd)} a day,`;
  if (forecast.limitReachedOn === today) return `${pace} you reach your limit today.`;
  return forecast.limitReachedOn
    ? `${pace} you reach your limit around ${formatDay(forecast.limitReachedOn)}.`
    : `${pace} the month ends near ${formatUsd(forecast.monthEndUsd)}.`;
}

function footnotesOf({ total }: SpendReport): string[] {
  const { estimatedUsd, savedTokens, cachedTokens } = total;
  return [
    estimatedUsd > 0 &&
      `${formatUsd(estimatedUsd)} of this is an upper bound, for calls that ended without reporting their usage.`,
    savedTokens > 0 && `Shaping and pruning kept ${formatTokens(savedTokens)} tokens out of prompts.`,
    cachedTokens > 0 && `Providers read ${formatTokens(cachedTokens)} tokens from their cache.`,
  ].filter((note) => note !== false);
}

function conversationRow(group: SpendGroup): BreakdownRow {
  if (group.label) return { ...group, href: `/c/${group.key}` };
  return { ...group, label: group.key ? "A deleted conversation" : "Outside any conversation" };
}

export function MonthReport({
  report,
  limits,
  today,
}: {
  report: SpendReport;
  limits: readonly Limit[];
  today: string;
}) {
  const { month, total, byDay, forecast, limitUsd } = report;
  const first = `${month}-01`;
  const chart = { report: { month, byDay, forecast, limitUsd }, today };
  const csv = (by: string, words = "CSV") => (
    <Button asChild variant="ghost" size="sm" className="-my-2.5">
      <a href={`/api/metrics/costs/export?month=${month}&by=${by}`} aria-label={`${words}, by ${by}`}>
        <Download />
        {words}
      </a>
    </Button>
  );
  const steps = (
    <div className="-my-2.5 flex">
      <MonthLink day={addDays(first, -1)}>
        <ChevronLeft />
      </MonthLink>
      {firstOfNextMonth(first) <= today && (
        <MonthLink day={firstOfNextMonth(first)}>
          <ChevronRight />
        </MonthLink>
      )}
    </div>
  );

  return (
    <>
      <Section title={formatMonth(month)} action={steps}>
        <Card className="flex flex-col gap-4">
          <div>
            <div className="flex items-center justify-between gap-3">
              <p className="font-semibold text-3xl tabular-nums tracking-tight">{formatUsd(total.costUsd)}</p>
              <Button asChild variant="link" size="sm" className="-my-2 -mr-2">
                <a href="#limits">Change limits</a>
              </Button>
            </div>
            <p className="mt-1 text-muted-foreground text-sm empty:hidden">{outlookOf(report, today)}</p>
          </div>
          {today.startsWith(month) && <LimitMeters limits={limits} />}
          {total.costUsd > 0 && <LazyDayChart {...chart} running />}
          {total.calls === 0 && (
            <EmptyState
              icon={ChartColumn}
              title="Nothing spent"
              description="Each model call and paid search shows here."
              className="py-2"
            />
          )}
          <p className="text-muted-foreground text-sm empty:hidden">{footnotesOf(report).join(" ")}</p>
        </Card>
      </Section>
      {total.calls > 0 && (
        <>
          {total.costUsd > 0 && (
            <Section title="By day" action={csv("day")}>
              <Card>
                <LazyDayChart {...chart} />
              </Card>
            </Section>
          )}
          <Section title="By model" action={csv("model")}>
            <Breakdown rows={report.byModel} />
          </Section>
          <Section title="By cause" action={csv("cause")}>
            <Breakdown rows={report.byCause} />
          </Section>
          <Section title="By conversation" action={csv("conversation")}>
            <Breakdown rows={report.byConversation.map(conversationRow)} />
            <div className="self-center pt-2.5">{csv("call", "Every call as CSV")}</div>
          </Section>
        </>
      )}
    </>
  );
}
