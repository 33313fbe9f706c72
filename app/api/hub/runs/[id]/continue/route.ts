import { z } from "zod";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { continueFrom } from "@/lib/hub/continue-from";
import { chosenResult } from "@/lib/hub/schemas";

export const POST = route(
  {
    summary: "Continue a conversation from one of a hub run's answers",
    params: idParams,
    body: chosenResult,
    example: { resultId: "r0-player-0" },
    reply: z.object({ conversationId: z.string() }),
  },
  (caller, { params, body }) => continueFrom(caller, params.id, body.resultId),
);
