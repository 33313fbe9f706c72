import type { Model } from "@/engine/model/model";
import { admit } from "./admit";
import type { Budget, Limit } from "./budget";
import { type Order, quoteCall } from "./quote";

/** The lower of the limits for a turn and a day, which one long prompt can pass on its own. */
export function shortLimit(budget: Budget): Limit | undefined {
  return budget.filter(({ scope }) => scope === "turn" || scope === "day").sort((a, b) => a.most - b.most)[0];
}

/** Whether `share` of that limit, with nothing spent, would let this call be made at all. */
export function fitsShortLimit(budget: Budget, model: Model, order: Order, share: number): boolean {
  const limit = shortLimit(budget);
  if (!limit) return true;
  const fresh = { ...limit, most: limit.most * share, spent: 0, held: 0 };
  return !("limit" in admit([fresh], quoteCall(model, order)));
}
