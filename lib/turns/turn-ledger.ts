import { readStanding } from "@/db/stores/standing";
import type { ModelDoorPorts } from "@/engine/model/model-door";
import type { Standing } from "@/engine/model/standing";
import type { Journal } from "@/engine/turn/turn";
import type { UserRuntime } from "@/lib/runtime/caller";

/**
 * The model door's books for one run. Its calls commit with the journal. `atStart` was read a moment
 * ago and serves the first call, which spares the first token a query.
 */
export function turnLedger(
  user: UserRuntime,
  journal: Journal,
  atStart: Standing,
): Pick<ModelDoorPorts, "readStanding" | "recordCall"> {
  let called = false;
  return {
    async readStanding() {
      if (!called) return atStart;
      // Otherwise the run's own last call would not be counted.
      await journal.commit();
      return readStanding(user);
    },
    recordCall(call, draft) {
      called = true;
      journal.record({ kind: "model-call", call });
      journal.record({ kind: "audit", draft });
    },
  };
}
