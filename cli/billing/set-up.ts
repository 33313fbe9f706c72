import { report } from "@/cli/bootstrap/progress";
import { loadEnvFile } from "@/cli/env-file";
import { CATALOGUE } from "@/engine/billing/catalogue";
import { AppError } from "@/engine/errors";
import { readWebAddress } from "@/lib/auth/origin";
import { isLiveKey, readStripeAccess } from "@/lib/billing/config";
import { ensureEndpoint, ensurePortal, ensurePrices } from "@/lib/billing/set-up";
import { isStripeError, openStripe } from "@/lib/billing/stripe";

interface Options {
  url?: string;
  newSecret?: boolean;
  webhook: boolean;
}

function endpointOf(url: string | undefined): string {
  const address = readWebAddress({ "--url": url }, "--url") ?? readWebAddress(process.env, "AUTH_URL");
  if (address) return `${address.origin}/api/stripe/webhook`;
  throw new AppError(
    "invalid",
    "Stripe needs this server's public address. Set AUTH_URL, or pass --url https://a0p.example.com or --no-webhook.",
  );
}

/** It needs no database. Only the secret goes to standard output, as a line for `.env`. */
export async function setUpBilling({ url, newSecret = false, webhook }: Options): Promise<void> {
  loadEnvFile(process.env);
  const access = readStripeAccess(process.env);
  if (!access)
    throw new AppError(
      "not_configured",
      "Set STRIPE_SECRET_KEY first. It is under API keys in Stripe's dashboard.",
    );
  const endpoint = webhook && endpointOf(url);
  const stripe = await openStripe(access);
  try {
    report(`Setting up Stripe in ${isLiveKey(access) ? "live" : "test"} mode.`);
    const made = (await ensurePrices(stripe)).map((item) => CATALOGUE[item].name);
    report(
      made.length > 0 ? `Made prices: ${made.join(", ")}.` : "The products and prices are there already.",
    );
    report(
      (await ensurePortal(stripe)) ? "Configured the customer portal." : "The portal is configured already.",
    );
    if (!endpoint) return;
    const secret = await ensureEndpoint(stripe, endpoint, newSecret);
    if (!secret)
      return report(`${endpoint} is registered already. If its secret is lost, pass --new-secret.`);
    report(`Registered ${endpoint}. To turn billing on, put this line in .env and restart a0p:`);
    console.log(`STRIPE_WEBHOOK_SECRET=${secret}`);
  } catch (error) {
    throw isStripeError(error) ? new AppError("upstream", `Stripe said: ${error.message}`) : error;
  }
}
