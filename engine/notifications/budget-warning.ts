import type { Limit } from "@/engine/budget/budget";
import { amountOf, LIMIT_NAMES, waysToGoOn } from "@/engine/budget/explain-limit";
import { formatUsd } from "@/engine/budget/format-usd";
import { addDays, firstOfMonth, firstOfNextMonth } from "@/engine/calendar";
import type { NotificationDraft } from "./notification";

/** No call is made that could pass a limit, so its last cents are hardly ever spent. */
const AS_GOOD_AS_REACHED = 99;
const LEVELS = [AS_GOOD_AS_REACHED, 90, 75];

const RESETTING: readonly string[] = ["month", "day", "instance", "funds", "tokens"];

/** The highest warning that a limit has earned in its period. `refused`: it has just turned a call away. */
export function budgetWarning(limit: Limit, today: string, refused = false): NotificationDraft | undefined {
  const { scope, spent, most } = limit;
  const level = LEVELS.find((percent) => spent > 0 && spent * 100 >= most * percent);
  if (!level || !RESETTING.includes(scope)) return undefined;
  const reached = level === AS_GOOD_AS_REACHED || (refused && level === 90);
  const [start, end] =
    scope === "day" ? [today, addDays(today, 1)] : [firstOfMonth(today), firstOfNextMonth(today)];
  if (scope === "funds")
    return {
      kind: "budget",
      title: `${formatUsd((most - spent) / 1e6)} is left of ${LIMIT_NAMES.funds}`,
      body: waysToGoOn(today),
      href: "/pricing",
      key: `budget:${scope}:${start}:${reached ? "reached" : level}`,
    };
  const soFar = scope === "tokens" ? amountOf(scope, spent) : formatUsd(spent / 1e6);
  const used = `${soFar} of ${amountOf(scope, most)} is used.`;
  return {
    kind: "budget",
    title: reached
      ? `You have reached ${LIMIT_NAMES[scope]}`
      : `You have used ${level}% of ${LIMIT_NAMES[scope]}`,
    body: `${used}${reached ? " Calls that do not fit are refused." : ""} It resets on ${end} (UTC).`,
    href: "/account/spending",
    // A limit that was raised can be reached again.
    key: `budget:${scope}:${start}:${reached ? `reached:${most}` : level}`,
  };
}
