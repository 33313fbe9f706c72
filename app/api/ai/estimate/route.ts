import { AI_EXAMPLE, aiRequest } from "@/lib/completions/ai-request";
import { estimateCall, estimateReply } from "@/lib/completions/estimate";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Estimate what a call would cost, without making it",
    body: aiRequest,
    example: AI_EXAMPLE,
    reply: estimateReply,
  },
  (caller, { body }) => estimateCall(caller, body),
);
