import { Bar, BarChart, CartesianGrid, Legend, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, STILL, TOOLTIP } from "@/components/spend/chart-style";
import { formatMonth, formatUsd } from "@/components/spend/format";
import type { RevenueReport } from "@/engine/members/views";

export function RevenueChart({ months }: Pick<RevenueReport, "months">) {
  return (
    <BarChart
      responsive
      className="size-full"
      data={months}
      barGap={1}
      margin={{ top: 10, right: 8 }}
      title="Revenue and cost in each of the last twelve months"
    >
      <CartesianGrid vertical={false} stroke="var(--border)" />
      <XAxis
        {...AXIS}
        dataKey="month"
        tickFormatter={(month) => formatMonth(month).slice(0, 3)}
        minTickGap={12}
      />
      <YAxis {...AXIS} width="auto" tickCount={4} tickFormatter={formatUsd} />
      <Tooltip
        {...STILL}
        contentStyle={TOOLTIP}
        cursor={{ fill: "var(--muted)" }}
        labelFormatter={(month) => formatMonth(String(month))}
        formatter={(usd) => formatUsd(Number(usd))}
      />
      <Legend iconType="circle" iconSize={8} itemSorter={null} wrapperStyle={{ fontSize: 13 }} />
      <Bar {...STILL} dataKey="revenueUsd" name="Revenue" fill="var(--primary)" radius={[3, 3, 0, 0]} />
      <Bar {...STILL} dataKey="costUsd" name="Cost" fill="var(--warning)" radius={[3, 3, 0, 0]} />
    </BarChart>
  );
}
