import type { StepRow } from "@/db/stores/run-steps";
import type { Outcome } from "@/engine/hub/conduct";
import { NOTHING_METERED } from "@/engine/model/usage";
import type { Reply } from "@/lib/jobs/job";

/** A step that failed has no reply. What its call cost is then known to the ledger alone. */
export const brokenOff = (error: string, text = ""): Outcome => ({
  text,
  error,
  ms: 0,
  metered: { ...NOTHING_METERED, costMicros: null },
});

/** What came of a call whose step has ended. */
export function outcomeOf({
  status,
  result,
  error,
  written,
}: Pick<StepRow, "status" | "result" | "error" | "written">): Outcome {
  return status === "done" ? (result?.[0] as Reply) : brokenOff(error ?? "It failed.", written);
}
