import { findApproval } from "@/db/stores/approvals";
import { notFound } from "@/engine/errors";
import { beyond, oneCallAtATime } from "@/engine/turn/shape-chunks";
import { decideApproval } from "@/lib/approvals/approvals";
import type { UserRuntime } from "@/lib/runtime/caller";
import { delegate } from "@/lib/tools/meta/delegate";
import type { ChatRequest, HeldAnswer } from "./chat-request";
import { sendMessage } from "./send-message";
import { streamTurn } from "./stream-turn";

async function decideResponded(user: UserRuntime, conversationId: string, answer: HeldAnswer) {
  for (const { state, approval } of answer.parts) {
    if (state !== "approval-responded" || approval?.approved === undefined) continue;
    const asked = await findApproval(user, approval.id);
    if (asked?.conversationId !== conversationId || asked.turnId !== answer.id) throw notFound("approval");
    await decideApproval(user, approval.id, { approved: approval.approved });
  }
}

/** Does what a request of the AI SDK's chat protocol asks, and streams the answer. */
export async function answerRequest(user: UserRuntime, request: ChatRequest): Promise<Response> {
  const { id: conversationId, answer, messages } = request;
  const shapers = messages || answer ? [oneCallAtATime(delegate.name)] : [];
  if (!answer)
    return streamTurn(user, await sendMessage(user, request, undefined, { bridged: true }), shapers);
  await decideResponded(user, conversationId, answer);
  return streamTurn(user, { id: answer.id, conversationId }, [...shapers, beyond(answer.parts)]);
}
