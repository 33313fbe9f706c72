import { listRules } from "@/lib/approvals/approvals";
import { route } from "@/lib/http/route";

export const GET = route({ summary: 'List the "Always allow" rules' }, async (caller) => ({
  rules: await listRules(caller),
}));
