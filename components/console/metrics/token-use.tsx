import { formatTokens } from "@/components/spend/format";
import type { SpendReport, SpendTotals } from "@/engine/budget/spend-report";
import { addDays, firstOfNextMonth } from "@/engine/calendar";
import { Sparkline } from "../charts/sparkline";
import { Stats } from "../charts/stats";

const FIGURES: [keyof SpendTotals, string][] = [
  ["calls", "Calls in the month"],
  ["inputTokens", "Tokens in"],
  ["outputTokens", "Tokens out"],
  ["cachedTokens", "From the cache"],
];

function daysOf(month: string, today: string): string[] {
  const first = `${month}-01`;
  return Array.from({ length: 31 }, (_, at) => addDays(first, at)).filter(
    (day) => day <= today && day < firstOfNextMonth(first),
  );
}

export function TokenUse({ report: { month, total, byDay }, today }: { report: SpendReport; today: string }) {
  const days = daysOf(month, today).map((day) => byDay.find(({ key }) => key === day));
  return (
    <Stats
      stats={FIGURES.map(([figure, label]) => ({
        label,
        value: formatTokens(total[figure]),
        detail: (
          <Sparkline
            values={days.map((day) => day?.[figure] ?? 0)}
            label={`${label}, on each day of the month`}
          />
        ),
      }))}
    />
  );
}
