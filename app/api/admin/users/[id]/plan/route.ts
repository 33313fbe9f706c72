import { complimentaryPlan, setComplimentaryPlan } from "@/lib/billing/grants";
import { done, idParams } from "@/lib/http/common-schemas";
import { route } from "@/lib/http/route";

export const PUT = route(
  {
    summary: "Give a member a plan for free, or take it back",
    access: "owner",
    params: idParams,
    body: complimentaryPlan,
    reply: done,
  },
  (owner, { params, body }) => setComplimentaryPlan(owner, params.id, body),
);
