"use server";

import { z } from "zod";
import { EVENTS_PER_PAGE } from "@/components/audit/page-size";
import { listAuditLog, verifyAuditChain } from "@/lib/audit/audit-log";
import { action } from "@/lib/http/action";

export const listAuditAction = action(
  { input: z.object({ before: z.int32().positive() }) },
  (caller, { before }) => listAuditLog(caller, { before, limit: EVENTS_PER_PAGE }),
);

export const verifyAuditAction = action({ input: z.void() }, (caller) => verifyAuditChain(caller));
