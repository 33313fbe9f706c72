import { readConversationAction, stopTurnAction, switchBranchAction } from "@/app/(app)/(chat)/actions";
import { callAction } from "@/components/browser/call-action";
import { failureOf, UNREACHABLE } from "@/components/browser/failure";
import type { AnswerStream, ChatServer } from "./chat-server";

export const loadAnswerReader = () => import("./read-answer");

async function* answerIn(response: Response): AnswerStream {
  if (response.status === 204 || !response.body) return;
  yield* (await loadAnswerReader()).readAnswer(response.body);
}

export const httpChatServer: ChatServer = {
  read: (id, before) => callAction(readConversationAction({ id, before })),
  stop: (id) => callAction(stopTurnAction({ id })),
  switchBranch: (id, messageId) => callAction(switchBranchAction({ id, messageId })),

  async send(id, request, signal) {
    try {
      const response = await fetch("/api/chat", {
        method: "POST",
        headers: { "content-type": "application/json" },
        body: JSON.stringify({ id, ...request }),
        signal,
      });
      if (response.ok) return { ok: true, data: answerIn(response) };
      return { ok: false, error: failureOf(response.status, await response.text()) };
    } catch {
      return { ok: false, error: UNREACHABLE };
    }
  },

  async *replay(id, signal) {
    const response = await fetch(`/api/chat/${id}/stream`, { signal, cache: "no-store" });
    if (!response.ok) throw new Error(`The stream was refused with status ${response.status}.`);
    yield* answerIn(response);
  },
};
