import { formatUsd } from "@/engine/budget/format-usd";
import type { SpendGroup, SpendReport, SpendTotals } from "@/engine/budget/spend-report";
import { counted } from "@/engine/text/counted";

interface Week {
  total: SpendTotals;
  /** The seven days before. */
  before: SpendTotals;
  models: SpendGroup[];
  purposes: SpendGroup[];
  month: SpendReport;
}

const shares = (groups: SpendGroup[]) =>
  groups.map(({ label, costUsd }) => `${label} ${formatUsd(costUsd)}`).join(", ");

export function describeMonth({ total, limitUsd, forecast }: SpendReport): string {
  const outlook = forecast?.limitReachedOn
    ? ` At this pace the limit is reached on ${forecast.limitReachedOn}.`
    : forecast
      ? ` At this pace it ends at ${formatUsd(forecast.monthEndUsd)}.`
      : "";
  return `This month: ${formatUsd(total.costUsd)} of ${formatUsd(limitUsd)}.${outlook}`;
}

export function reviewWeek({ total, before, models, purposes, month }: Week): string {
  return [
    `${formatUsd(total.costUsd)} for ${counted(total.calls, "call")} in the last seven days, after ${formatUsd(before.costUsd)} the week before.`,
    `By model: ${shares(models)}.`,
    `By purpose: ${shares(purposes)}.`,
    ...(total.unpricedTokens > 0
      ? [`Not counted: ${counted(total.unpricedTokens, "token")} of unknown price.`]
      : []),
    describeMonth(month),
  ].join("\n");
}
