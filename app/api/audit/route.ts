import { z } from "zod";
import { listAuditLog } from "@/lib/audit/audit-log";
import { instant, pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

const link = z.object({
  event: z.object({
    seq: z.int(),
    event_id: z.string(),
    ts: instant,
    thread_id: z.string().nullable().describe("The conversation"),
    actor_id: z.string(),
    event_type: z.string(),
    refs: z.array(z.string()),
    payload: z.object({ action: z.string() }),
    content_digest: z.string().nullable(),
  }),
  hash: z.string(),
  salt: z.string().nullable(),
  content: z.string().nullable().describe("Private content as JSON, unless it was erased"),
});

export const GET = route(
  {
    summary: "List audit events, newest first",
    query: z.object({ before: z.coerce.number().int().optional(), limit: pageLimit }),
    reply: z.object({ events: z.array(link) }),
  },
  async (caller, { query }) => ({ events: await listAuditLog(caller, query) }),
);
