import { type Limit, MICROS_PER_USD, toMicros } from "@/engine/budget/budget";
import type { Settings } from "@/engine/settings/registry";
import type { Plan } from "./catalogue";

/** What a member has to spend on the owner's keys, in micro-dollars: first the month's allowance, then credits. */
export interface Funds {
  allowance: number;
  /** Of this month's allowance. It can be more than that, once the owner has lowered it. */
  used: number;
  /** Below zero only after a refund or a dispute. */
  balance: number;
}

const FEW_CREDITS = MICROS_PER_USD;

export function allowanceOf(plan: Plan | null, settings: Settings): number {
  if (!plan) return 0;
  return toMicros(plan === "founder" ? settings.founderAllowanceUsd : settings.coreAllowanceUsd);
}

/** A debt is paid from the next credits, and leaves the allowance alone. */
export const leftOf = ({ allowance, used, balance }: Funds) =>
  Math.max(allowance - used, 0) + Math.max(balance, 0);

/**
 * Cheaper models and warnings go by the share of a limit that is spent. They are there to make an allowance last, so
 * none of it counts as spent while there are credits to go on with.
 */
export function fundsLimit(funds: Funds, held: number): Limit {
  const spent = funds.balance >= FEW_CREDITS ? 0 : Math.min(funds.used, funds.allowance);
  return { scope: "funds", most: spent + leftOf(funds), spent, held };
}
