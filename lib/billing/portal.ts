import type Stripe from "stripe";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import { findCustomerId } from "./customer";
import { allOf, askStripe, notSetUp } from "./stripe";

/** Tells a0p's configuration from those of whatever else uses the Stripe account. */
export const PORTAL_MARK = { a0p: "portal" };

export async function findPortalConfiguration(
  stripe: Stripe,
): Promise<Stripe.BillingPortal.Configuration | undefined> {
  const all = await allOf(stripe.billingPortal.configurations.list({ active: true, limit: 100 }));
  return all.find(({ metadata }) => metadata?.a0p === PORTAL_MARK.a0p);
}

/** The address lasts for minutes, so each visit gets a new one. */
export function openPortal(user: UserRuntime, origin: string): Promise<{ url: string }> {
  return askStripe(user.runtime, async (stripe) => {
    const customer = await findCustomerId(user);
    if (!customer)
      throw new AppError("conflict", "You have not bought anything, so there is nothing to manage.");
    const configuration = (await findPortalConfiguration(stripe))?.id;
    if (!configuration) throw notSetUp();
    const { url } = await stripe.billingPortal.sessions.create({
      ...{ customer, configuration },
      return_url: `${origin}/pricing?from=portal`,
    });
    return { url };
  });
}

const REMEMBER_MS = 60_000;
const logins = new WeakMap<Runtime, { until: number; url: Promise<string | null | undefined> }>();

/**
 * Where Stripe itself signs a customer in, by mail: for those who cannot sign in to a0p, as when suspended.
 * Anybody may ask, so Stripe is asked once a minute at most.
 */
export async function findPortalLogin(runtime: Runtime): Promise<{ url: string }> {
  const now = runtime.clock.now();
  let known = logins.get(runtime);
  if (!known || known.until <= now) {
    const url = askStripe(runtime, async (stripe) => (await findPortalConfiguration(stripe))?.login_page.url);
    known = { until: now + REMEMBER_MS, url };
    logins.set(runtime, known);
  }
  const url = await known.url;
  if (!url) throw notSetUp();
  return { url };
}
