"use client";

import dynamic from "next/dynamic";
import type { DayChartProps } from "./day-chart";

// The chart library is large, and has nothing to draw until it knows the screen's width.
const DayChart = dynamic(() => import("./day-chart").then((module) => module.DayChart), {
  ssr: false,
  loading: () => <div className="size-full animate-pulse rounded-xl bg-muted" />,
});

export function LazyDayChart(props: DayChartProps) {
  return (
    <div className="h-44">
      <DayChart {...props} />
    </div>
  );
}
