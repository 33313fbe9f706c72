import type Stripe from "stripe";
import { findCustomerOf, insertCustomer } from "@/db/stores/billing-customers";
import type { Caller, UserRuntime } from "@/lib/runtime/caller";
import { isFromTestMode, syncCustomer } from "./sync-customer";
import { RETRY_MS } from "./with-customer";

/** The id of the user's customer at Stripe, if they have ever begun a checkout. */
export async function findCustomerId(user: UserRuntime): Promise<string | undefined> {
  const customer = await findCustomerOf(user);
  if (!customer || !isFromTestMode(user.runtime, customer)) return customer?.id;
  await syncCustomer(user.runtime, customer.id);
  return undefined;
}

/** There is no idempotency key of a0p's own, since Stripe would replay a failure under it for a day. */
export async function ensureCustomerId(caller: Caller, stripe: Stripe): Promise<string> {
  const known = await findCustomerId(caller);
  if (known) return known;
  const { id, livemode } = await stripe.customers.create({
    email: caller.user.email,
    metadata: { a0p_user: caller.userId },
  });
  const dueAt = new Date(caller.runtime.clock.now() + RETRY_MS);
  const kept = await insertCustomer(caller, { id, livemode, dueAt });
  if (kept !== id) await stripe.customers.del(id);
  return kept;
}
