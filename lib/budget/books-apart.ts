import type { Change } from "@/db/scope";
import { settleHold } from "@/db/stores/ledger";
import type { Budget } from "@/engine/budget/budget";
import type { Charge, Ledger } from "@/engine/budget/ledger";
import type { UserRuntime } from "@/lib/runtime/caller";
import { placeHold } from "./place-hold";

interface Account extends Pick<Charge, "answerId"> {
  /** Calls that share one are together held to the limit for a turn. */
  turnId?: string;
  runId?: string;
  onBudget?(budget: Budget): void;
}

/** The model door's books for calls that no stored turn holds. A charge commits with the next reservation, or `takeUnsettled`. */
export function openBooks(user: UserRuntime, { turnId, runId, answerId, onBudget }: Account) {
  const { liveHolds } = user.runtime;
  const holdIds: string[] = [];
  const unsettled: Charge[] = [];
  const settle = (change: Change, charges: readonly Charge[]) => {
    for (const charge of charges) settleHold(change, charge, turnId);
  };
  const ledger: Ledger = {
    settle: (charge) => unsettled.push({ ...charge, answerId }),
    reserve: (claim) =>
      user.change(async (change) => {
        settle(change, unsettled.splice(0));
        const reservation = await placeHold(change, { ...claim, runId }, turnId);
        onBudget?.(reservation.budget);
        if ("hold" in reservation) {
          holdIds.push(reservation.hold.id);
          liveHolds.add(reservation.hold.id);
        }
        return reservation;
      }),
  };
  return {
    ledger,
    /** What settles the charges so far, also in a commit that has to be made again. Undefined if there are none. */
    takeUnsettled() {
      const charges = unsettled.splice(0);
      return charges.length > 0 ? (change: Change) => settle(change, charges) : undefined;
    },
    /** A hold that could not be settled lapses, and is then settled at its worst case. */
    close() {
      for (const id of holdIds) liveHolds.delete(id);
    },
  };
}
