import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { insertHold, lockInstanceBudget } from "@/db/stores/ledger";
import { readRunLimit } from "@/db/stores/run-spend";
import { readStanding } from "@/db/stores/standing";
import { admit } from "@/engine/budget/admit";
import type { Budget } from "@/engine/budget/budget";
import { overBudget } from "@/engine/budget/explain-limit";
import type { Claim, Reservation } from "@/engine/budget/ledger";
import { slotBarred } from "@/engine/members/barred";
import { haltError, type Standing } from "@/engine/model/standing";
import { budgetWarning } from "@/engine/notifications/budget-warning";
import { notify } from "@/lib/notifications/notify";
import { systemClock } from "@/lib/runtime/system-clock";

/**
 * Reserves a call's worst case, or says why not. The change holds the user's lock, so what it reads stays true
 * until the hold is stored. `known` must have been read in this change.
 */
export async function placeHold(
  change: Change,
  claim: Claim,
  turnId?: string,
  known?: Standing,
): Promise<Reservation & { budget: Budget }> {
  let [standing, ofRun] = await Promise.all([
    known ?? readStanding(change, turnId),
    claim.runId ? readRunLimit(change, claim.runId) : [],
  ]);
  if (standing.settings.instanceUsd !== null && claim.ownerPays) {
    lockInstanceBudget(change);
    standing = await readStanding(change, turnId);
  }
  const { halt, funds } = standing;
  const budget = [...standing.budget, ...ofRun];
  if (halt) return { refusal: haltError(halt), passing: false, budget };
  if (claim.ownerPays && standing.terms?.barredSlots.includes(claim.slot))
    return { refusal: slotBarred(claim.slot), passing: false, budget };
  const admitted = admit(budget, claim);
  if ("limit" in admitted) {
    const { limit, passing } = admitted;
    const today = systemClock.today();
    // What the other users have spent is not a member's to know.
    const warning = !passing && limit.scope !== "instance" && budgetWarning(limit, today, true);
    if (warning) notify(change, warning);
    return { refusal: overBudget(admitted, today), passing, budget };
  }

  const { price: _, ...call } = claim;
  const paid = funds && claim.ownerPays ? { allowanceMicros: funds.allowance } : {};
  const hold = { ...call, ...admitted, ...paid, id: randomUUID() };
  insertHold(change, hold, turnId);
  return { hold, budget };
}
