import { own, theirs } from "../calls";

export function hubCases(first) {
  const run = { id: first.hubRun };
  const saved = { id: first.lineUp };
  const lineUp = { pattern: "fan_out", slots: [first.sharedSlot] };
  const question = { ...lineUp, prompt: "Mine" };
  const inTheirs = { input: { ...question, conversationId: first.conversation } };
  const inTheirProject = { input: { ...question, projectId: first.project } };
  const resultId = "r0-player-0";

  return {
    "GET /api/hub/patterns": own(),
    "POST /api/hub/run": [
      theirs(inTheirs),
      theirs(inTheirProject),
      own({ input: { ...question, requestId: first.message } }),
    ],
    "POST /api/hub/estimate": [theirs(inTheirs), theirs(inTheirProject), own({ input: question })],
    "GET /api/hub/runs": [theirs({ query: { conversationId: first.conversation } }), own()],
    "GET /api/hub/runs/[id]": theirs({ params: run }),
    "DELETE /api/hub/runs/[id]": theirs({ params: run }),
    "GET /api/hub/runs/[id]/stream": theirs({ params: run }),
    "POST /api/hub/runs/[id]/stop": theirs({ params: run }),
    "POST /api/hub/runs/[id]/continue": theirs({ params: run, input: { resultId } }),
    "POST /api/hub/line-ups": own({ input: { name: "Mine", lineUp } }),
    "GET /api/hub/line-ups": own(),
    "DELETE /api/hub/line-ups/[id]": theirs({ params: saved }),
    "action readHubShelfAction": [
      theirs({ input: { conversationId: first.conversation } }),
      own({ input: {} }),
    ],
    "action estimateHubAction": theirs(inTheirs),
    "action startHubAction": theirs(inTheirs),
    "action stopHubAction": theirs({ input: run }),
    "action deleteHubRunAction": theirs({ input: run }),
    "action continueHubAction": theirs({ input: { ...run, resultId } }),
    "action saveLineUpAction": own({ input: { name: "Mine too", lineUp } }),
    "action deleteLineUpAction": theirs({ input: saved }),
    "page /hub": own(),
    "page /hub/[id]": theirs({ params: run }),
  };
}
