import type Stripe from "stripe";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { findCustomerId } from "./customer";
import { allOf, askStripe, notSetUp } from "./stripe";

/** Tells a0p's configuration from those of whatever else uses the Stripe account. */
export const PORTAL_MARK = { a0p: "portal" };

export async function findPortalConfiguration(stripe: Stripe): Promise<string | undefined> {
  const all = await allOf(stripe.billingPortal.configurations.list({ active: true, limit: 100 }));
  return all.find(({ metadata }) => metadata?.a0p === PORTAL_MARK.a0p)?.id;
}

/** The address lasts for minutes, so each visit gets a new one. */
export function openPortal(user: UserRuntime, origin: string): Promise<{ url: string }> {
  return askStripe(user.runtime, async (stripe) => {
    const customer = await findCustomerId(user);
    if (!customer)
      throw new AppError("conflict", "You have not bought anything, so there is nothing to manage.");
    const configuration = await findPortalConfiguration(stripe);
    if (!configuration) throw notSetUp();
    const { url } = await stripe.billingPortal.sessions.create({
      ...{ customer, configuration },
      return_url: `${origin}/pricing?from=portal`,
    });
    return { url };
  });
}
