import { z } from "zod";
import { publicRoute } from "@/lib/http/route";
import { answerWebhook } from "@/lib/surfaces/bots/answer-webhook";
import { surfaceParams } from "@/lib/surfaces/schemas";

export const POST = publicRoute(
  {
    summary: "Where a chat app delivers to a bot in the mode webhook",
    description: "The body, its signature and the reply are the app's own. A bad signature is a 401.",
    params: surfaceParams,
    reply: z.looseObject({}),
  },
  (runtime, { params, request }) => answerWebhook(runtime, params.surface, request),
);
