import type { ReadConversation } from "./evaluate";
import { measure } from "./measure";
import { ALERT_LEVELS, METRIC_NAMES, type MetricName, type MetricValues } from "./metric";

/** An alert lapses when its metric has stayed between the two levels for this many turns. */
const REPLAYED_TURNS = 300;

/** Whether a value raises or clears its alert. Between the two levels it leaves the alert as it was. */
function alertChange(value: number): boolean | undefined {
  if (value >= ALERT_LEVELS.raise) return true;
  return value <= ALERT_LEVELS.clear ? false : undefined;
}

/** The metrics whose alerts are raised one turn on. */
export const nextAlerts = (raised: readonly MetricName[], values: MetricValues) =>
  METRIC_NAMES.filter((metric) => alertChange(values[metric] ?? 0) ?? raised.includes(metric));

/** The same as of a conversation's last turn. Only the latest value outside the band matters, so it looks back for that. */
export function replayAlerts({ said, goal, window }: ReadConversation): MetricName[] {
  return METRIC_NAMES.filter((metric) => {
    for (let end = said.length; end > Math.max(0, said.length - REPLAYED_TURNS); end--) {
      const change = alertChange(measure(metric, said.slice(Math.max(0, end - window), end), goal).value);
      if (change !== undefined) return change;
    }
    return false;
  });
}
