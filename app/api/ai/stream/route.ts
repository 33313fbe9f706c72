import { AI_EVENTS, aiEvent } from "@/lib/completions/ai-reply";
import { AI_EXAMPLE, aiRequest } from "@/lib/completions/ai-request";
import { answerPlainly } from "@/lib/completions/answer-plainly";
import { streamAnswer } from "@/lib/completions/stream-answer";
import { route } from "@/lib/http/route";

export const POST = route(
  { summary: "Ask one model, and stream its answer", body: aiRequest, example: AI_EXAMPLE, events: aiEvent },
  (caller, { body, request }) =>
    streamAnswer(caller.runtime, request, answerPlainly(caller, body), AI_EVENTS),
);
