import type { Budget } from "@/engine/budget/budget";
import type { Claim, Hold } from "@/engine/budget/ledger";
import type { Turn } from "@/engine/turn/turn";
import { placeHold } from "@/lib/budget/place-hold";
import type { DurableJournal } from "./journal";

const covers = (hold: Hold, claim: Claim) =>
  hold.cause === claim.cause &&
  hold.slot === claim.slot &&
  hold.model === claim.model &&
  hold.inputTokens >= claim.inputTokens &&
  hold.outputTokens <= claim.outputTokens;

/**
 * The model door's books for one run. They commit with the journal, and so under its fence. `advance` was reserved
 * together with the user's message and serves the first call, which spares the first token a commit.
 */
export function turnLedger(
  turnId: string,
  journal: DurableJournal,
  atStart: { budget: Budget; advance?: Hold },
  runId?: string,
): Pick<Turn, "ledger" | "budget"> & { releaseAdvance(): void } {
  let { budget, advance } = atStart;
  function releaseAdvance() {
    if (advance) journal.record({ kind: "release", hold: advance });
    advance = undefined;
  }
  return {
    releaseAdvance,
    budget: () => budget,
    ledger: {
      settle: (charge) => journal.record({ kind: "charge", charge }),
      async reserve(claim) {
        if (advance && covers(advance, claim)) {
          const hold = advance;
          advance = undefined;
          return { hold };
        }
        releaseAdvance();
        const reservation = await journal.commitWith((change, standing) =>
          placeHold(change, { ...claim, runId }, turnId, standing),
        );
        budget = reservation.budget;
        return reservation;
      },
    },
  };
}
