import { billingView } from "@/engine/billing/billing-view";
import { describeBilling } from "@/lib/billing/describe-billing";
import { route } from "@/lib/http/route";

export const GET = route(
  { summary: "Your plan, allowance, credits and history, and the Founder seats left", reply: billingView },
  describeBilling,
);
