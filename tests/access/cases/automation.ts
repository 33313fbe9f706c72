import { own, theirs, upload } from "../calls";

export function automationCases(first) {
  const theirOwn = { id: first.automation };

  return {
    "GET /api/automation": own(),
    "POST /api/automation": own({ input: { spec: "Mine", requestId: first.automation } }),
    "POST /api/automation/upload": own({ form: upload("mine.md", "Mine") }),
    "GET /api/automation/[id]": theirs({ params: theirOwn }),
    "DELETE /api/automation/[id]": theirs({ params: theirOwn }),
    "POST /api/automation/[id]/run": theirs({ params: theirOwn, input: {} }),
    "action startAutomationAction": own({ input: { spec: "Mine too" } }),
    "action runAutomationAction": theirs({ input: theirOwn }),
    "action deleteAutomationAction": theirs({ input: theirOwn }),
    "page /automation": [own(), own({ query: { from: first.automation } })],
    "page /automation/[id]": theirs({ params: theirOwn }),
  };
}
