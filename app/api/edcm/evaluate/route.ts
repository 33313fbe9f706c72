import { evaluateConversation } from "@/lib/edcm/edcm";
import { reportReply } from "@/lib/edcm/replies";
import { evaluationRequest } from "@/lib/edcm/schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Measure any conversation: the EDCMBONE report as of its last turn",
    body: evaluationRequest,
    example: {
      turns: [
        { actor: "user", text: "What is the capital of Peru?" },
        { actor: "assistant", text: "The capital of Peru is the city of Lima." },
      ],
      constraints: ["Answer in one word"],
    },
    reply: reportReply,
  },
  (caller, { body }) => evaluateConversation(caller, body),
);
