"use server";

import { headers } from "next/headers";
import { z } from "zod";
import { publicOrigin } from "@/lib/auth/origin";
import { checkoutRequest, startCheckout } from "@/lib/billing/checkout";
import { openPortal } from "@/lib/billing/portal";
import { action } from "@/lib/http/action";

export const startCheckoutAction = action({ input: checkoutRequest }, async (caller, request) =>
  startCheckout(caller, request, publicOrigin(caller.runtime.config.env, await headers())),
);

export const openPortalAction = action({ input: z.void() }, async (caller) =>
  openPortal(caller, publicOrigin(caller.runtime.config.env, await headers())),
);
