import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { openPortal } from "@/lib/billing/portal";
import { route } from "@/lib/http/route";

export const POST = route(
  {
    summary: "Open Stripe's customer portal: cards, invoices and cancelling",
    reply: z.object({ url: z.string().describe("It lasts for a few minutes") }),
  },
  (caller, { request }) => openPortal(caller, publicOrigin(caller.runtime.config.env, request.headers)),
);
