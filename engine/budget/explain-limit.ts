import { addDays, firstOfNextMonth } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import type { Shortfall } from "./admit";
import { type Limit, type LimitScope, MICROS_PER_USD } from "./budget";

export const LIMIT_NAMES: Record<LimitScope, string> = {
  month: "your monthly spending limit",
  day: "your daily spending limit",
  turn: "your spending limit for one turn",
  run: "this run's spending limit",
  instance: "this server's monthly spending limit",
  funds: "your allowance and credits",
  tokens: "your monthly limit for models of unknown price",
};

export function amountOf(scope: LimitScope, units: number): string {
  if (scope === "tokens") return `${units.toLocaleString("en")} tokens`;
  const digits = { minimumFractionDigits: 2, maximumFractionDigits: 6 };
  return `$${(units / MICROS_PER_USD).toLocaleString("en", digits)}`;
}

function nameWithAmount({ scope, most }: Limit): string {
  // What the other users have spent is not a member's to know.
  if (scope === "instance") return LIMIT_NAMES.instance;
  return LIMIT_NAMES[scope].replace("limit", () => `limit of ${amountOf(scope, most)}`);
}

function whatNext({ scope, spent }: Limit, today: string): string {
  const resets = `It resets on ${scope === "day" ? addDays(today, 1) : firstOfNextMonth(today)} (UTC)`;
  // The next turn would start with no more than this one had.
  if (scope === "turn" && spent === 0) return "Choose a cheaper model, or raise it under Account → Spending.";
  if (scope === "turn") return "Send another message to go on, or change the limit under Account → Spending.";
  if (scope === "run") return "Give it a larger budget, or a cheaper model.";
  if (scope === "instance") return `${resets}, or the owner can change it under Account → Spending.`;
  if (scope === "tokens") return `${resets}. Give the slot a price under Account → Models (0 if it is free).`;
  return `${resets}, or you can change it under Account → Spending.`;
}

export const waysToGoOn = (today: string) =>
  `Buy credits under Account → Plan, or use a key of your own. The allowance starts anew on ${firstOfNextMonth(today)} (UTC).`;

function outOfFunds({ limit, needed, passing, unpriced }: Shortfall, today: string): string {
  if (unpriced)
    return "That model has no price, so it cannot be paid for from your plan. Choose another, or ask the owner to give it one.";
  if (passing)
    return `Calls under way have reserved what is left of ${LIMIT_NAMES.funds}. Try again when they have ended.`;
  const left = limit.most - limit.spent;
  const what =
    left > 0
      ? `The ${amountOf("funds", left)} left of ${LIMIT_NAMES.funds} does not cover this call, which could take ${amountOf("funds", needed)}.`
      : "Your allowance and credits are used up.";
  return `${what} ${waysToGoOn(today)}`;
}

export function overBudget(shortfall: Shortfall, today: string): AppError {
  const { limit, needed, passing } = shortfall;
  if (limit.scope === "funds") return new AppError("payment_required", outOfFunds(shortfall, today));
  const { scope, most, spent } = limit;
  const name = nameWithAmount(limit);
  const what = passing
    ? `Calls under way have reserved what is left of ${name}. Try again when they have ended.`
    : spent >= most
      ? `You have reached ${name}.`
      : `What is left of ${name} does not cover this call, which could take ${amountOf(scope, needed)}. A shorter one may fit.`;
  return new AppError("over_budget", `${what} ${whatNext(limit, today)}`);
}
