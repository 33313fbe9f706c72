import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import type { SpendReport } from "@/engine/budget/spend-report";
import { addDays, daysBetween, firstOfNextMonth } from "@/engine/calendar";
import { AXIS, STILL, TICK, TOOLTIP } from "./chart-style";
import { formatDay, formatUsd } from "./format";

export interface DayChartProps {
  report: Pick<SpendReport, "month" | "byDay" | "forecast" | "limitUsd">;
  today: string;
  /** The month's running total and its forecast, in place of each day's cost. */
  running?: boolean;
}

function pointsOf({ report: { month, byDay, forecast, limitUsd }, today }: DayChartProps) {
  const first = `${month}-01`;
  const length = daysBetween(first, firstOfNextMonth(first));
  const daysLeft = Math.max(length - 1 - daysBetween(first, today), 1);
  let total = 0;
  return Array.from({ length }, (_, at) => {
    const day = addDays(first, at);
    const cost = byDay.find(({ key }) => key === day)?.costUsd ?? 0;
    total += cost;
    const ahead = forecast && total + ((forecast.monthEndUsd - total) * daysBetween(today, day)) / daysLeft;
    // No call is made past the limit, so that is where the line would level off.
    const expected = ahead !== null && day >= today ? Math.min(ahead, Math.max(limitUsd, total)) : undefined;
    return day <= today ? { day, cost, total, expected } : { day, expected };
  });
}

export function DayChart(props: DayChartProps) {
  const { running, report } = props;
  // A limit far above the line would press it flat.
  const showsLimit = running && report.forecast && report.forecast.monthEndUsd * 3 >= report.limitUsd;
  return (
    <ComposedChart
      responsive
      className="size-full"
      data={pointsOf(props)}
      margin={{ top: 10, right: 8 }}
      title={running ? "The month's running total" : "The cost of each day"}
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis {...AXIS} dataKey="day" tickFormatter={formatDay} minTickGap={32} />
      <YAxis {...AXIS} width="auto" tickCount={4} tickFormatter={formatUsd} />
      <Tooltip
        {...STILL}
        contentStyle={TOOLTIP}
        cursor={{ stroke: "var(--input)" }}
        labelFormatter={(day) => formatDay(String(day))}
        formatter={(usd) => formatUsd(Number(usd))}
      />
      {running ? (
        <>
          <Area
            {...STILL}
            dataKey="total"
            name="Spent"
            stroke="var(--primary)"
            strokeWidth={2}
            fill="var(--primary)"
            fillOpacity={0.15}
          />
          <Line
            {...STILL}
            dataKey="expected"
            name="Forecast"
            stroke="var(--muted-foreground)"
            strokeDasharray="4 4"
            dot={false}
          />
        </>
      ) : (
        <Bar {...STILL} dataKey="cost" name="Spent" fill="var(--primary)" radius={[3, 3, 0, 0]} />
      )}
      {showsLimit && (
        <ReferenceLine
          y={report.limitUsd}
          ifOverflow="extendDomain"
          stroke="var(--warning)"
          label={{ ...TICK, value: "Limit", position: "insideTopLeft" }}
        />
      )}
    </ComposedChart>
  );
}
