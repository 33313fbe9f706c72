import { AppError } from "@/engine/errors";
import { readWebAddress } from "@/lib/auth/origin";
import type { Environment } from "@/lib/runtime/config";

export interface StripeAccess {
  secretKey: string;
  /** In place of https://api.stripe.com. */
  apiRoot: URL | undefined;
}

export interface BillingConfig extends StripeAccess {
  webhookSecret: string;
  publishableKey: string | null;
}

export function readStripeAccess(env: Environment): StripeAccess | undefined {
  const secretKey = env.STRIPE_SECRET_KEY?.trim();
  if (!secretKey) return undefined;
  if (secretKey.startsWith("pk_"))
    throw new AppError(
      "invalid",
      "STRIPE_SECRET_KEY holds a publishable key. The secret one starts with sk_.",
    );
  const apiRoot = readWebAddress(env, "STRIPE_API_ROOT");
  if (apiRoot && apiRoot.pathname !== "/")
    throw new AppError("invalid", "STRIPE_API_ROOT must name a server and no path.");
  return { secretKey, apiRoot };
}

/** Undefined while billing is off. The secret key alone leaves it off, since the set-up comes between the two. */
export function readBillingConfig(env: Environment): BillingConfig | undefined {
  const access = readStripeAccess(env);
  const webhookSecret = env.STRIPE_WEBHOOK_SECRET?.trim();
  if (!access || !webhookSecret) return undefined;
  return { ...access, webhookSecret, publishableKey: env.STRIPE_PUBLISHABLE_KEY?.trim() ?? null };
}

export const isLiveKey = ({ secretKey }: StripeAccess) => /^[a-z]+_live_/.test(secretKey);
