import { readStripeAccess } from "@/lib/billing/config";
import { ensureEndpoint, ensurePortal, ensurePrices } from "@/lib/billing/set-up";
import { openStripe } from "@/lib/billing/stripe";
import { startStripe } from "../stand-ins/stripe";

/** A stand-in after `a0p billing setup`. Its `env` turns billing on. */
export async function startSetUpStripe(options = {}) {
  const stripe = await startStripe(options);
  const client = await openStripe(readStripeAccess(stripe.env));
  await ensurePrices(client);
  await ensurePortal(client);
  const secret = await ensureEndpoint(client, "https://a0p.example.test/api/stripe/webhook", false);
  return { ...stripe, env: { ...stripe.env, STRIPE_WEBHOOK_SECRET: secret } };
}

export const webhookOf = (app) => (init) => app.api("/api/stripe/webhook", { ...init, token: null });
