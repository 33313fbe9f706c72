import { aiReply, toAiReply } from "@/lib/completions/ai-reply";
import { AI_EXAMPLE, aiRequest } from "@/lib/completions/ai-request";
import { answerPlainly } from "@/lib/completions/answer-plainly";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Ask one model, without the agent", body: aiRequest, example: AI_EXAMPLE, reply: aiReply },
  async (caller, { body, request }) =>
    toAiReply(await answerPlainly(caller, body)({ signal: request.signal })),
);
