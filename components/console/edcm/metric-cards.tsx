import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { METRIC_NAMES, METRICS, type MetricName, type MetricValues } from "@/engine/edcm/metric";

interface MetricCardsProps {
  values: MetricValues;
  alerts: readonly MetricName[];
  /** What is drawn under a metric's figure. */
  chart(metric: MetricName): ReactNode;
}

export function MetricCards({ values, alerts, chart }: MetricCardsProps) {
  return (
    <ul aria-label="Metrics" className="grid grid-cols-2 gap-3 lg:grid-cols-3">
      {METRIC_NAMES.map((metric) => {
        const { name, term, meaning, needs } = METRICS[metric];
        const value = values[metric];
        return (
          <li
            key={metric}
            className="row-span-4 grid min-w-0 grid-rows-subgrid gap-1.5 rounded-2xl border bg-card p-3.5"
          >
            <p className="font-medium text-sm">
              {name}{" "}
              <abbr title={term} className="font-normal text-muted-foreground no-underline">
                ({metric})
              </abbr>
            </p>
            <p className="flex items-center justify-between gap-2 font-semibold text-xl tabular-nums">
              {value?.toFixed(2) ?? <span className="text-muted-foreground">–</span>}
              {alerts.includes(metric) && <Badge variant="warning">Alert</Badge>}
            </p>
            <div>{chart(metric)}</div>
            <p className="text-muted-foreground text-xs">
              {value === undefined ? `It needs ${needs}.` : meaning}
            </p>
          </li>
        );
      })}
    </ul>
  );
}
