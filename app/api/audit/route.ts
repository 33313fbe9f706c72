import { z } from "zod";
import { listAuditLog } from "@/lib/audit/audit-log";
import { pageLimit } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "List audit events, newest first",
    query: z.object({ before: z.coerce.number().int().optional(), limit: pageLimit }),
  },
  async (caller, { query }) => ({ events: await listAuditLog(caller, query) }),
);
