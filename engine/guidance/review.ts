import { watchAfter } from "@/engine/edcm/watch";
import { asAmended } from "@/engine/hooks/amend-history";
import { entriesOf, type Turn } from "@/engine/turn/turn";
import { isGuidancePart } from "./guidance";

/** Adds to the guidance what the finished answer shows. It is done here, where the history is in memory. */
export function review<Context>(turn: Turn<Context>): void {
  const at = turn.journal.parts.findIndex(isGuidancePart);
  const part = turn.journal.parts[at];
  if (part?.type !== "guidance" || !part.edcm) return;
  const amended = asAmended(turn);
  const edcm = watchAfter({ ...amended, history: entriesOf(amended) }, part.edcm);
  turn.journal.emit({ type: "put", at, part: { ...part, edcm } });
}
