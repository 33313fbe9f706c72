import { seedFile } from "../../support/seed-file";
import { own, theirs } from "../calls";

export function seedsCases(first) {
  return {
    "page /console/memory": own(),
    "GET /api/memory/state": own(),
    "GET /api/memory/export": own(),
    "POST /api/memory/import": own({ input: seedFile() }),
    "POST /api/memory/seeds/[index]/import": own({ params: { index: "1" }, input: { text: "Mine" } }),
    "PATCH /api/memory/seeds/[index]": own({ params: { index: "1" }, input: { pinned: true } }),
    "POST /api/memory/seeds/[index]/drift": own({ params: { index: "1" }, input: { remedy: "accept" } }),
    "DELETE /api/memory/seeds/[index]": own({ params: { index: "1" } }),
    "DELETE /api/memory/seeds/[index]/lines/[lineId]": theirs({
      params: { index: "1", lineId: first.seedLine },
    }),
    "GET /api/memory/snapshots": own(),
    "POST /api/memory/snapshots": own(),
    "POST /api/memory/snapshots/[id]/rollback": theirs({ params: { id: first.snapshot } }),
    "action editSeedAction": own({ input: { index: 1, patch: { weight: 2 } } }),
    "action importSeedTextAction": own({ input: { index: 1, text: "Mine" } }),
    "action resolveDriftAction": own({ input: { index: 1, remedy: "accept" } }),
    "action clearSeedAction": own({ input: { index: 1 } }),
    "action deleteSeedLineAction": theirs({ input: { index: 1, lineId: first.seedLine } }),
    "action importSeedsAction": own({ input: seedFile() }),
    "action snapshotSeedsAction": own(),
    "action rollBackSeedsAction": theirs({ input: { id: first.snapshot } }),
  };
}
