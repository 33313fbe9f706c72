import { DIRECTIVE_NAMES, DIRECTIVES } from "@/engine/edcm/directive";
import { type MetricName, metricLabel } from "@/engine/edcm/metric";
import type { ReportView } from "@/engine/transcripts/views";

const HEIGHT = 100;
/** A value of 0 is drawn too, since a gap means that the metric did not apply. */
const LEAST = 2;
/** So that a handful of points are bars, and not blocks. */
const LEAST_POINTS = 8;

/** One bar for each point of the series: dark up to its average, and pale up to its peak. */
export function SeriesChart({ report, metric }: { report: ReportView; metric: MetricName }) {
  const directive = DIRECTIVE_NAMES.find((name) => DIRECTIVES[name].metric === metric);
  const threshold = directive && report.thresholds[directive];
  const width = Math.max(report.series.length, LEAST_POINTS);
  const bar = (place: number, value: number | null) => {
    const height = Math.max(LEAST, (value ?? 0) * HEIGHT);
    return value === null ? "" : `M${place + 0.1} ${HEIGHT}v${-height}h0.8v${height}z`;
  };
  const bars = (figure: "average" | "peak") =>
    report.series.map(({ metrics }, place) => bar(place, metrics[metric][figure])).join("");
  return (
    <svg
      role="img"
      aria-label={`${metricLabel(metric)} over time`}
      viewBox={`0 0 ${width} ${HEIGHT}`}
      preserveAspectRatio="none"
      className="h-16 w-full"
    >
      <path d={bars("peak")} className="fill-primary opacity-30" />
      <path d={bars("average")} className="fill-primary" />
      {typeof threshold === "number" && (
        <path
          d={`M0 ${(1 - threshold) * HEIGHT}h${width}`}
          strokeDasharray="3 3"
          vectorEffect="non-scaling-stroke"
          className="stroke-input"
        />
      )}
    </svg>
  );
}
