import { DIRECTIVE_NAMES, type DirectiveName } from "@/engine/edcm/directive";
import { byMetric, METRIC_NAMES, type MetricName } from "@/engine/edcm/metric";
import { rounded } from "@/engine/numbers";

/** Sums over any number of turns. Two tallies add up to that of all their turns. */
export interface Tally {
  turns: number;
  /** Turns that are not in English. */
  foreign: number;
  /** Runs of turns in which a directive was called for. */
  flagged: number;
  /** Over the turns to which a metric applied. */
  metrics: Partial<Record<MetricName, { turns: number; sum: number; peak: number }>>;
  fired: Partial<Record<DirectiveName, number>>;
}

export const emptyTally = (): Tally => ({ turns: 0, foreign: 0, flagged: 0, metrics: {}, fired: {} });

export function addTally(into: Tally, more: Tally): Tally {
  into.turns += more.turns;
  into.foreign += more.foreign;
  into.flagged += more.flagged;
  for (const metric of METRIC_NAMES) {
    const [{ turns = 0, sum = 0, peak = 0 } = {}, added] = [into.metrics[metric], more.metrics[metric]];
    if (!added) continue;
    into.metrics[metric] = {
      turns: turns + added.turns,
      sum: rounded(sum + added.sum),
      peak: Math.max(peak, added.peak),
    };
  }
  for (const directive of DIRECTIVE_NAMES) {
    const added = more.fired[directive];
    if (added) into.fired[directive] = (into.fired[directive] ?? 0) + added;
  }
  return into;
}

export interface Figures {
  turns: number;
  foreignTurns: number;
  flagged: number;
  /** `average` and `peak` are null for a metric that applied to no turn. */
  metrics: Record<MetricName, { turns: number; average: number | null; peak: number | null }>;
  directives: Record<DirectiveName, number>;
}

export function figuresOf({ turns, foreign, flagged, metrics, fired }: Tally): Figures {
  const directives = Object.fromEntries(DIRECTIVE_NAMES.map((name) => [name, fired[name] ?? 0]));
  return {
    ...{ turns, foreignTurns: foreign, flagged },
    metrics: byMetric((metric) => {
      const sums = metrics[metric];
      if (!sums) return { turns: 0, average: null, peak: null };
      return { turns: sums.turns, average: rounded(sums.sum / sums.turns), peak: sums.peak };
    }),
    directives: directives as Figures["directives"],
  };
}

export const timesFired = ({ directives }: Pick<Figures, "directives">) =>
  Object.values(directives).reduce((sum, times) => sum + times, 0);
