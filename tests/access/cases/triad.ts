import { beatOf } from "@/engine/beat";
import { seal } from "@/engine/subcore/payload";
import { own, theirs } from "../calls";

export function triadCases(first) {
  const goal = { id: first.goal };
  const seeds = seal({ seeds: [], heartbeat: beatOf(Date.now()), direction: "phone-to-server" });
  const boost = { dimension: 0, amount: 0.1 };

  return {
    "page /console/psi": own(),
    "page /console/omega": own(),
    "page /console/s17": own(),
    "action boostPsiAction": own({ input: boost }),
    "action boostOmegaAction": own({ input: boost }),
    "action setGoalAction": own({ input: { description: "Mine too" } }),
    "action completeGoalAction": theirs({ input: goal }),
    "action removeGoalAction": theirs({ input: goal }),
    "action clearRiskAction": own(),
    "action pullSeedsAction": own(),
    "action pushSeedsAction": own({ input: seeds }),
    "GET /api/triad/state": own(),
    "GET /api/psi/state": own(),
    "POST /api/psi/boost": own({ input: boost }),
    "GET /api/omega/state": own(),
    "POST /api/omega/boost": own({ input: boost }),
    "GET /api/omega/goals": own(),
    "POST /api/omega/goals": own({ input: { description: "Mine" } }),
    "POST /api/omega/goals/[id]/complete": theirs({ params: goal }),
    "DELETE /api/omega/goals/[id]": theirs({ params: goal }),
    "GET /api/subcore/state": own(),
    "DELETE /api/subcore/risk": own(),
    "GET /api/subcore/sync": own(),
    "POST /api/subcore/sync": own({ input: seeds }),
  };
}
