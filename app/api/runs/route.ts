import { z } from "zod";
import { route } from "@/lib/http/route";
import { listRuns } from "@/lib/jobs/runs";
import { runSummary, runsQuery } from "@/lib/jobs/schemas";

export const GET = route(
  {
    summary: "List your background runs, newest first",
    query: runsQuery,
    reply: z.object({ runs: z.array(runSummary) }),
  },
  async (caller, { query: { status, routine, limit = 50, ...filter } }) => ({
    runs: await listRuns(caller, { ...filter, limit, statuses: status && [status], withRoutine: routine }),
  }),
);
