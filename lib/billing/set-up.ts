import type Stripe from "stripe";
import { CATALOGUE, ITEMS, type Item, isMonthly } from "@/engine/billing/catalogue";
import { findPortalConfiguration, PORTAL_MARK } from "./portal";
import { findPrices, lookupKeyOf } from "./prices";
import { allOf, unlessMissing } from "./stripe";
import { WEBHOOK_EVENTS } from "./webhook";

async function ensureProduct(stripe: Stripe, item: Item): Promise<void> {
  const id = lookupKeyOf(item);
  const product = await stripe.products.retrieve(id).catch(unlessMissing);
  if (!product) await stripe.products.create({ id, name: CATALOGUE[item].name });
  else if (!product.active) await stripe.products.update(id, { active: true });
}

/** Resolves to the items whose prices it made. A price cannot be changed, so a wrong one loses its key to a new one. */
export async function ensurePrices(stripe: Stripe): Promise<Item[]> {
  const prices = await findPrices(stripe);
  for (const item of ITEMS) {
    await ensureProduct(stripe, item);
    if (prices.has(item)) continue;
    await stripe.prices.create({
      product: lookupKeyOf(item),
      lookup_key: lookupKeyOf(item),
      transfer_lookup_key: true,
      currency: "usd",
      unit_amount: CATALOGUE[item].cents,
      recurring: isMonthly(item) ? { interval: "month" } : undefined,
    });
  }
  return ITEMS.filter((item) => !prices.has(item));
}

/** Resolves to whether it made one. What the owner has since changed in it stays, but its login page is turned on. */
export async function ensurePortal(stripe: Stripe): Promise<boolean> {
  const login = { login_page: { enabled: true } };
  const made = await findPortalConfiguration(stripe);
  if (made && !made.login_page.enabled) await stripe.billingPortal.configurations.update(made.id, login);
  if (made) return false;
  await stripe.billingPortal.configurations.create({
    name: "a0p",
    metadata: PORTAL_MARK,
    ...login,
    features: {
      invoice_history: { enabled: true },
      payment_method_update: { enabled: true },
      customer_update: { enabled: true, allowed_updates: ["email", "name", "address", "tax_id"] },
      subscription_cancel: { enabled: true, mode: "at_period_end" },
    },
  });
  return true;
}

/**
 * Resolves to the signing secret if it made the endpoint, since Stripe tells it only then. One at an older API version
 * is kept: nothing that a0p reads of an event depends on that, and a new secret would stop the running server's.
 */
export async function ensureEndpoint(
  stripe: Stripe,
  url: string,
  replace: boolean,
): Promise<string | undefined> {
  const all = await allOf(stripe.webhookEndpoints.list({ limit: 100 }));
  const earlier = all.filter((endpoint) => endpoint.url === url);
  if (earlier[0] && !replace) {
    await stripe.webhookEndpoints.update(earlier[0].id, { enabled_events: WEBHOOK_EVENTS, disabled: false });
    return undefined;
  }
  const { API_VERSION } = (await import("stripe")).default;
  const made = await stripe.webhookEndpoints.create({
    url,
    description: "a0p",
    enabled_events: WEBHOOK_EVENTS,
    api_version: API_VERSION,
  });
  for (const { id } of earlier) await stripe.webhookEndpoints.del(id);
  return made.secret;
}
