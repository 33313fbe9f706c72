import { z } from "zod";
import { readEdcmHistory } from "@/lib/edcm/edcm";
import { historyReply } from "@/lib/edcm/replies";
import { idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "The metrics of your last 200 answers, and the last 200 directives with whether each helped",
    query: z.object({ conversation: idParams.shape.id.optional().describe("Only this conversation's") }),
    reply: historyReply,
  },
  (caller, { query }) => readEdcmHistory(caller, query.conversation),
);
