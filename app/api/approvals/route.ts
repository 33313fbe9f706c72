import { listApprovals } from "@/lib/approvals/approvals";
import { route } from "@/lib/http/route";

export const GET = route({ summary: "List the calls that wait for an answer" }, async (caller) => ({
  approvals: await listApprovals(caller),
}));
