import { rateAnswer, ratingInput } from "@/lib/bandit/rate-answer";
import { conversationParams } from "@/lib/chat/schemas";
import { done } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Give an answer a thumb up or down",
    params: conversationParams,
    body: ratingInput,
    reply: done,
  },
  (caller, { params, body }) => rateAnswer(caller, params.id, body),
);
