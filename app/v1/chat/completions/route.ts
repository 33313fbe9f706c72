import { route } from "@/lib/http/route";
import { CONVERSATION_HEADER, createCompletion } from "@/lib/openai-api/create-completion";
import { OPENAI_ERRORS } from "@/lib/openai-api/errors";
import { completionChunk, completionReply } from "@/lib/openai-api/reply";
import { completionRequest } from "@/lib/openai-api/request";

export const POST = route(
  {
    summary: "Answer as the agent, or as one plain model",
    description:
      "The model `a0p` is a stored turn of the whole agent, and goes on with the conversation that the messages match. " +
      "Any other model is one metered call to a slot, with the client's own tools.",
    body: completionRequest,
    example: { model: "a0p", messages: [{ role: "user", content: "What is in my workspace?" }] },
    reply: completionReply,
    events: completionChunk,
    headers: {
      request: {
        "Idempotency-Key":
          "For `a0p`: the same key again gets the same turn, which also outlives a disconnect",
      },
      reply: { [CONVERSATION_HEADER]: "For `a0p`: the conversation that holds the turn" },
    },
    errors: OPENAI_ERRORS,
  },
  (caller, { body, request }) => createCompletion(caller, body, request),
);
