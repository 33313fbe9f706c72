import { z } from "zod";
import { verifyAuditChain } from "@/lib/audit/audit-log";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Verify the audit chain",
    reply: z.object({
      valid: z.boolean(),
      events: z.int(),
      erased: z.int().describe("Events whose private content is gone"),
      problem: z.string().optional().describe("The first thing found wrong"),
      head: z.object({ seq: z.int(), hash: z.string(), keyId: z.string(), signature: z.string() }).optional(),
      publicKey: z.string(),
    }),
  },
  verifyAuditChain,
);
