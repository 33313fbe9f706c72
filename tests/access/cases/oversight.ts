import { newHook, own, theirs } from "../calls";

export function oversightCases(first) {
  const chat = { id: first.conversation };
  const answer = { ...chat, answerId: first.answer };
  const hook = { id: first.hook };

  return {
    "GET /api/hooks": own(),
    "POST /api/hooks": own({ input: newHook }),
    "PATCH /api/hooks/[id]": theirs({ params: hook, input: { enabled: true } }),
    "DELETE /api/hooks/[id]": theirs({ params: hook }),
    "POST /api/hooks/[id]/test": theirs({ params: hook }),
    "action createHookAction": own({ input: newHook }),
    "action updateHookAction": theirs({ input: { ...hook, enabled: true } }),
    "action deleteHookAction": theirs({ input: hook }),
    "action testHookAction": theirs({ input: hook }),
    "page /account/hooks": own(),

    "GET /api/audit": own(),
    "GET /api/audit/verify": own(),
    "action listAuditAction": own({ input: { before: 1000 } }),
    "action verifyAuditAction": own(),
    "page /account/spending": own(),
    "page /account/audit": own(),

    "POST /api/chat/[id]/rating": theirs({ params: chat, input: { messageId: first.answer, rating: "up" } }),
    "action rateAnswerAction": theirs({ input: { ...chat, messageId: first.answer, rating: "up" } }),
    "GET /api/bandit": own(),
    "DELETE /api/bandit": own(),
    "action resetBanditAction": own(),
    "GET /api/bandit/correlations": own(),
    "POST /api/edcm/evaluate": own({ input: { turns: [{ actor: "user", text: "hello" }] } }),
    "GET /api/edcm/history": [own(), theirs({ query: { conversation: first.conversation } })],
    "action evaluatePastedAction": own({ input: { transcript: "User: hello" } }),
    "page /console/edcm": own(),
    "GET /api/logs/[stream]": own({ params: { stream: "master" } }),
    "GET /api/logs/[stream]/file": own({ params: { stream: "master" } }),
    "action readLogAction": own({ input: { stream: "master" } }),
    "GET /api/audit/export": own(),
    "GET /api/engine/export": own(),
    ...Object.fromEntries(
      ["workflow", "bandit", "metrics", "system", "logs", "tools", "keys", "api", "export"].map((tab) => [
        `page /console/${tab}`,
        own(),
      ]),
    ),

    "GET /api/chat/[id]/why/[answerId]": theirs({ params: answer }),
    "GET /api/chat/[id]/why/[answerId]/bundle": theirs({ params: answer }),
    "GET /api/chat/[id]/why/[answerId]/replays": theirs({ params: answer }),
    "POST /api/chat/[id]/why/[answerId]/replays": theirs({ params: answer, input: { requestId: "mine" } }),
    "POST /api/chat/[id]/why/[answerId]/replays/estimate": theirs({ params: answer, input: {} }),
    "page /c/[id]/why/[answerId]": theirs({ params: answer }),
    "page /c/[id]/why/[answerId]/replays/[replayId]": theirs({
      params: { ...answer, replayId: first.replay },
    }),
    "action estimateReplayAction": theirs({ input: answer }),
    "action startReplayAction": theirs({ input: answer }),
    "action stopReplayAction": theirs({ input: { id: first.replay } }),
    "page /console/context": own(),
    "GET /api/replays/[id]": theirs({ params: { id: first.replay } }),
    "POST /api/replays/[id]/stop": theirs({ params: { id: first.replay } }),

    "GET /api/emergency-stop": own(),
    "POST /api/emergency-stop": own(),
    "DELETE /api/emergency-stop": own(),
    "action readStopAction": own(),
    "action engageStopAction": own(),
    "action releaseStopAction": own(),
  };
}
