import { SearchX } from "lucide-react";
import { Day } from "@/components/account/day";
import { Rows } from "@/components/account/rows";
import { Stats } from "@/components/console/charts/stats";
import { MetricCards } from "@/components/console/edcm/metric-cards";
import { ShareBar } from "@/components/spend/share-bar";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { counted, formatCount } from "@/components/why/format";
import { DIRECTIVE_NAMES, DIRECTIVES } from "@/engine/edcm/directive";
import { METRIC_NAMES, type MetricName, metricLabel } from "@/engine/edcm/metric";
import { PASSAGES_A_DIRECTIVE } from "@/engine/transcripts/passages";
import { timesFired } from "@/engine/transcripts/tally";
import type { ReportView } from "@/engine/transcripts/views";
import { FileFigures } from "./file-figures";
import { PassageList } from "./passage-list";
import { SeriesChart } from "./series-chart";

const PASSAGES_AT_FIRST = 5;

function caveatsOf({ metrics, foreignTurns }: ReportView): string {
  const unused = METRIC_NAMES.filter((metric) => metrics[metric].turns === 0).map(metricLabel);
  return [
    "These are lexical signals: they go by wording, not by meaning, and the word lists are English.",
    foreignTurns > 0 && `They were not used for ${counted(foreignTurns, "turn")} in other languages.`,
    unused.length > 0 && `Not applicable to any turn: ${unused.join(", ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function Metrics({ report }: { report: ReportView }) {
  const { metrics, series } = report;
  const from = new Date(series[0]?.from ?? 0);
  const to = new Date(Math.max(...series.map((point) => Date.parse(point.to))));
  const chart = (metric: MetricName) =>
    metrics[metric].turns > 0 && (
      <>
        <SeriesChart report={report} metric={metric} />
        <p className="mt-1.5 text-xs tabular-nums">
          Peak {metrics[metric].peak?.toFixed(2)} · {counted(metrics[metric].turns, "turn")}
        </p>
      </>
    );
  return (
    <Section
      title="Averages, and over time"
      description={
        <>
          The bars run from <Day date={from} /> to <Day date={to} />, with about as many turns in each: solid
          up to their average, pale up to their peak. The dashes are your threshold.
        </>
      }
    >
      <MetricCards
        values={Object.fromEntries(METRIC_NAMES.map((name) => [name, metrics[name].average ?? undefined]))}
        alerts={[]}
        chart={chart}
      />
    </Section>
  );
}

function Directives({ report: { directives, thresholds } }: { report: ReportView }) {
  const most = Math.max(1, ...Object.values(directives));
  return (
    <Section title="Directives" description="How often each would have corrected the agent's course.">
      <Rows>
        {DIRECTIVE_NAMES.map((name) => (
          <li key={name} className="px-4 py-3 text-sm">
            <p className="mb-1.5 flex justify-between gap-3">
              {DIRECTIVES[name].name} ({DIRECTIVES[name].metric})
              <span className="tabular-nums">
                {thresholds[name] === null ? "Turned off" : formatCount(directives[name])}
              </span>
            </p>
            <ShareBar share={directives[name] / most} />
          </li>
        ))}
      </Rows>
    </Section>
  );
}

function Passages({ report: { passages, flagged } }: { report: ReportView }) {
  const rest = passages.slice(PASSAGES_AT_FIRST);
  const none = flagged > 0 ? "None of them can be quoted." : "No turn called for a directive.";
  return (
    <Section
      title="Flagged passages"
      description={
        passages.length > 0 ? `The highest first, and up to ${PASSAGES_A_DIRECTIVE} of each kind.` : none
      }
    >
      {passages.length > 0 && <PassageList passages={passages.slice(0, PASSAGES_AT_FIRST)} />}
      {rest.length > 0 && (
        <Disclosure summary={`${rest.length} more`} className="px-1">
          <PassageList passages={rest} />
        </Disclosure>
      )}
    </Section>
  );
}

export function ReportSections({ report }: { report: ReportView }) {
  if (report.turns === 0)
    return (
      <Card className="p-0">
        <EmptyState
          icon={SearchX}
          title="Nothing to measure"
          description="Its files gave no conversations, or those have been deleted or made private."
        />
      </Card>
    );
  const stats = {
    Conversations: report.conversations,
    Turns: report.turns,
    "Flagged passages": report.flagged,
    "Directives fired": timesFired(report),
  };
  return (
    <>
      <div className="flex flex-col gap-3">
        <Stats
          stats={Object.entries(stats).map(([label, count]) => ({ label, value: formatCount(count) }))}
        />
        <p className="px-1 text-muted-foreground text-sm">{caveatsOf(report)}</p>
      </div>
      <Metrics report={report} />
      <Passages report={report} />
      <Directives report={report} />
      <Section title="Averages by file" description="The most flagged first.">
        <FileFigures files={report.files} />
      </Section>
    </>
  );
}
