import { revokeRule } from "@/lib/approvals/approvals";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const DELETE = route(
  { summary: 'Revoke an "Always allow" rule', params: idParams, reply: done },
  (caller, { params }) => revokeRule(caller, params.id),
);
