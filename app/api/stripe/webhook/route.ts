import { receiveStripeEvent } from "@/lib/billing/webhook";
import { done } from "@/lib/http/common-schemas";
import { publicRoute } from "@/lib/http/route";

export const POST = publicRoute(
  {
    summary: "Stripe's events",
    reply: done,
    headers: { request: { "Stripe-Signature": "The signature of the body. A bad one gets a 400" } },
  },
  (runtime, { request }) => receiveStripeEvent(runtime, request),
);
