import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { checkoutRequest, startCheckout } from "@/lib/billing/checkout";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Open a checkout at Stripe",
    description: "Asking again for the same item gives the same checkout. Asking for another ends the first.",
    body: checkoutRequest,
    example: { item: "core" },
    reply: z.object({ id: z.string(), url: z.string().describe("Stripe's page, to open in a browser") }),
  },
  (caller, { body, request }) =>
    startCheckout(caller, body, publicOrigin(caller.runtime.config.env, request.headers)),
);
