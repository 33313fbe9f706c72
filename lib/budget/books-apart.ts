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

/** The model door's books for calls that no stored turn holds. A charge commits with the next reservation, or `settleAll`. */
export function openBooks(user: UserRuntime, { turnId, runId, answerId, onBudget }: Account) {
  const { liveHolds } = user.runtime;
  const holdIds: string[] = [];
  const unsettled: Charge[] = [];
  const settleAll = (change: Change) => {
    for (const charge of unsettled.splice(0)) settleHold(change, charge, turnId);
  };
  const ledger: Ledger = {
    settle: (charge) => unsettled.push({ ...charge, answerId }),
    reserve: (claim) =>
      user.change(async (change) => {
        settleAll(change);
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
    settleAll,
    hasUnsettled: () => unsettled.length > 0,
    /** A hold that could not be settled lapses, and is then settled at its worst case. */
    close() {
      for (const id of holdIds) liveHolds.delete(id);
    },
  };
}
