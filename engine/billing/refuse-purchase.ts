import { DAY_MS } from "@/engine/calendar";
import { AppError } from "@/engine/errors";
import { CATALOGUE, type Item } from "./catalogue";
import { entitlementOf } from "./entitlement";
import type { Statement } from "./statement";

/** So that nobody keeps a seat from others by opening one checkout after another. */
const SEAT_HOLDS_A_DAY = 3;
const CHECKOUTS_A_DAY = 30;

/** Throws if the customer would pay for something that they have, or will have shortly. */
export function refuseDoublePurchase(item: Item, statement: Statement, now: number): void {
  if (CATALOGUE[item].kind !== "plan") return;
  const { founderPayment, coreUntil, clearing } = entitlementOf(statement);
  const refuse = (message: string) => new AppError("conflict", message);
  if (founderPayment) throw refuse("You are a Founder already, and need no other plan.");
  if (clearing.includes(item) || clearing.includes("founder"))
    throw refuse("Your payment for a plan is still on its way. The plan starts when it has come.");
  if (item === "core" && coreUntil !== null && coreUntil > now)
    throw refuse("You have Core Access already. To renew it or change your card, open Manage billing.");
  if (item === "founder" && statement.payments.some((each) => each.item === item && each.disputed > 0))
    throw refuse("Your earlier payment for a seat is in dispute. The seat is kept until that is decided.");
}

export function refuseManyCheckouts(item: Item, { checkouts }: Statement, now: number): void {
  const recent = checkouts.filter(({ createdAt }) => now - createdAt < DAY_MS);
  if (item === "founder" && recent.filter((each) => each.item === item).length >= SEAT_HOLDS_A_DAY)
    throw new AppError(
      "rate_limited",
      `A seat has been held for you ${SEAT_HOLDS_A_DAY} times in a day. Try again tomorrow.`,
    );
  if (recent.length >= CHECKOUTS_A_DAY)
    throw new AppError(
      "rate_limited",
      `The limit is ${CHECKOUTS_A_DAY} checkouts a day. Try again tomorrow.`,
    );
}
