import { readBillingAccount } from "@/db/stores/billing-accounts";
import { entitlementOf } from "@/engine/billing/entitlement";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import { findCustomerId } from "./customer";
import { askStripe } from "./stripe";
import { cancelSubscriptions, expireCheckouts, refreshCustomer } from "./sync-customer";
import { withCustomer } from "./with-customer";

/** Stripe would go on charging. Nobody hears of a renewal with billing off, so the refusal ends with the paid period. */
async function refuseIfSubscribed(user: UserRuntime): Promise<void> {
  const { renewal, coreUntil } = await readBillingAccount(user);
  if (!renewal || renewal.state === "ends" || Number(coreUntil) < user.runtime.clock.now()) return;
  throw new AppError(
    "conflict",
    "This account has a subscription, which a0p cannot cancel while billing is off. The owner must set Stripe's keys again first.",
  );
}

/** Before an account is deleted: ends its open checkouts and its subscription at Stripe, or throws. Nothing is refunded. */
export async function closeBilling(user: UserRuntime): Promise<void> {
  const { runtime } = user;
  if (!runtime.config.billing) return refuseIfSubscribed(user);
  const id = await findCustomerId(user);
  if (!id) return;
  await askStripe(runtime, (stripe) =>
    withCustomer(runtime, id, async (customer) => {
      const statement = await refreshCustomer(runtime, customer);
      if (entitlementOf(statement).clearing.length > 0)
        throw new AppError(
          "conflict",
          "A payment is still on its way, and cannot be called back. The account can be deleted once it has come or failed.",
        );
      await expireCheckouts(stripe, statement.checkouts);
      await cancelSubscriptions(stripe, statement);
      await refreshCustomer(runtime, customer);
    }),
  );
}
