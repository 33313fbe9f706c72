import { answerPlainly } from "@/lib/completions/answer-plainly";
import type { Answering } from "@/lib/completions/completion";
import { streamAnswer } from "@/lib/completions/stream-answer";
import { toAppError } from "@/lib/http/failure";
import type { UserRuntime } from "@/lib/runtime/caller";
import { answerAsAgent } from "./agent/answer-as-agent";
import { OPENAI_ERRORS } from "./errors";
import { AGENT_MODEL } from "./models";
import { toPlainRequest } from "./plain-request";
import { type ApiCompletion, chunkFormat, wholeReply } from "./reply";
import type { CompletionRequest } from "./request";

export const CONVERSATION_HEADER = "x-a0p-conversation-id";

export async function createCompletion(
  user: UserRuntime,
  body: CompletionRequest,
  request: Request,
): Promise<Response> {
  async function respond(answering: Answering<ApiCompletion>) {
    if (body.stream) return streamAnswer(user.runtime, request, answering, chunkFormat(body));
    return Response.json(wholeReply(body, await answering({ signal: request.signal })));
  }
  if (body.model !== AGENT_MODEL) return respond(answerPlainly(user, toPlainRequest(body)));

  const { conversationId, answering } = await answerAsAgent(user, body, request.headers);
  // A turn that failed is stored too, so its error names the conversation as well.
  const response = await respond(answering).catch((error) =>
    OPENAI_ERRORS.respond(toAppError(error, user.runtime)),
  );
  response.headers.set(CONVERSATION_HEADER, conversationId);
  return response;
}
