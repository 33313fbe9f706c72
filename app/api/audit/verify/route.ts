import { verifyAuditChain } from "@/lib/audit/audit-log";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "Verify the audit chain" }, verifyAuditChain);
