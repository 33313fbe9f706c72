import { z } from "zod";
import { requireBilling } from "@/lib/billing/stripe";
import { route } from "@/lib/http/route";

export const GET = route(
  {
    summary: "Stripe's publishable key",
    description: "Null unless STRIPE_PUBLISHABLE_KEY is set. a0p's own pages do not need it.",
    reply: z.object({ publishableKey: z.string().nullable() }),
  },
  ({ runtime }) => ({ publishableKey: requireBilling(runtime).publishableKey }),
);
