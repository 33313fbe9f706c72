import { z } from "zod";
import { instant } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";
import { logParams, logQuery, readLog } from "@/lib/logs/read-logs";

const entry = z.object({
  id: z.int(),
  timestamp: instant,
  stream: z.string(),
  subsystem: z.string(),
  event: z.string(),
  summary: z.string(),
  conversationId: z.string().nullable(),
  data: z.looseObject({}),
});

export const GET = route(
  {
    summary: "Read or search a log stream, newest first",
    params: logParams,
    query: logQuery,
    reply: z.object({ entries: z.array(entry) }),
  },
  async (caller, { params, query }) => ({ entries: await readLog(caller, params.stream, query) }),
);
