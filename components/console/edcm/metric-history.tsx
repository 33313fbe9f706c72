import { Activity } from "lucide-react";
import { Sparkline } from "@/components/console/charts/sparkline";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { Snapshot } from "@/engine/edcm/history";
import { ALERT_LEVELS, type MetricName, metricLabel } from "@/engine/edcm/metric";
import { MetricCards } from "./metric-cards";

const DRAWN_ANSWERS = 50;

export function MetricHistory({ snapshots }: { snapshots: readonly Snapshot[] }) {
  const latest = snapshots.at(-1);
  if (!latest)
    return (
      <Card>
        <EmptyState
          icon={Activity}
          title="Nothing measured yet"
          description="Send a message, or paste a conversation below."
        />
      </Card>
    );

  const drawn = snapshots.slice(-DRAWN_ANSWERS);
  const span = drawn.length === 1 ? "your last answer" : `your last ${drawn.length} answers`;
  const seriesOf = (metric: MetricName) =>
    drawn.flatMap(({ before, after }) => [before[metric] ?? 0, (after ?? before)[metric] ?? 0]);
  return (
    <Section
      title="The six metrics"
      description={`As they stand, and over ${span}. An alert goes up at ${ALERT_LEVELS.raise} and stays until ${ALERT_LEVELS.clear}.`}
    >
      <MetricCards
        values={latest.after ?? latest.before}
        alerts={latest.alerts}
        chart={(metric) => (
          <Sparkline
            values={seriesOf(metric)}
            max={1}
            threshold={ALERT_LEVELS.raise}
            label={`${metricLabel(metric)} over ${span}`}
          />
        )}
      />
      {latest.foreign && (
        <p className="px-1 text-muted-foreground text-sm">
          Your last message was not in English, so it was measured without the word lists.
        </p>
      )}
    </Section>
  );
}
