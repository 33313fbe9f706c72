import { z } from "zod";
import { decideApproval } from "@/lib/approvals/approvals";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Allow or deny a call; `always` also makes a rule for its targets",
    params: idParams,
    body: z.object({ approved: z.boolean(), always: z.boolean().optional() }),
    reply: done,
  },
  (caller, { params, body }) => decideApproval(caller, params.id, body),
);
