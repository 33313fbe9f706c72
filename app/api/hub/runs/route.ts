import { z } from "zod";
import { hubRunSummary } from "@/engine/hub/views";
import { conversationId } from "@/lib/chat/schemas";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { listHubRuns } from "@/lib/hub/runs";
import { hubRunId } from "@/lib/hub/schemas";

export const GET = route(
  {
    summary: "List hub runs, newest first",
    query: z.object({
      conversationId: conversationId.optional(),
      before: hubRunId.optional(),
      limit: pageLimit,
    }),
    reply: z.object({ runs: z.array(hubRunSummary) }),
  },
  async (caller, { query }) => ({ runs: await listHubRuns(caller, query) }),
);
