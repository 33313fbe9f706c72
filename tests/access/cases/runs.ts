import { own, theirs } from "../calls";

export function runsCases(first) {
  // An import's run has its id.
  const run = { id: first.import };

  return {
    "GET /api/runs": [own(), own({ query: { before: first.import } })],
    "GET /api/runs/[id]": theirs({ params: run }),
    "POST /api/runs/[id]/cancel": theirs({ params: run }),
    "POST /api/runs/[id]/retry": theirs({ params: run }),
    "action cancelRunAction": theirs({ input: run }),
    "action retryRunAction": theirs({ input: run }),
    "page /console/runs": own(),
    "page /console/runs/[id]": theirs({ params: run }),
  };
}
