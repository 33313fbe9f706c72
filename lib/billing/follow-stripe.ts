import { claimDueCustomers, listCustomerIds } from "@/db/stores/billing-customers";
import {
  claimStripeEvents,
  finishStripeEvent,
  removeOldStripeEvents,
  type StoredEvent,
} from "@/db/stores/billing-events";
import { eachApart } from "@/lib/runtime/each-apart";
import type { Runtime } from "@/lib/runtime/runtime";
import { idOf, openStripe, requireBilling, unlessMissing } from "./stripe";
import { syncCustomer } from "./sync-customer";
import { RETRY_MS } from "./with-customer";

const EVENTS_AT_ONCE = 50;
/** Each takes about four requests, and Stripe allows 25 a second in test mode. */
const CUSTOMERS_AT_ONCE = 5;

async function customerOf(
  runtime: Runtime,
  { customerId, chargeId }: StoredEvent,
): Promise<string | undefined> {
  if (customerId || !chargeId) return customerId ?? undefined;
  const stripe = await openStripe(requireBilling(runtime));
  return idOf((await stripe.charges.retrieve(chargeId).catch(unlessMissing))?.customer);
}

/** An event is done once its customer has been read after it came. One reading serves all that were waiting. */
export async function actOnStripeEvents(runtime: Runtime, now: number): Promise<void> {
  if (!runtime.config.billing) return;
  const { db } = runtime.database;
  const events = await claimStripeEvents(db, new Date(now), EVENTS_AT_ONCE);
  if (events.length === 0) return;
  const readings = new Map<string, Promise<void>>();
  const read = async (id: string) => {
    // The Stripe account may sell other things too.
    if ((await listCustomerIds(db, [id])).length > 0) await syncCustomer(runtime, id);
  };
  await eachApart(events, async (event) => {
    const id = await customerOf(runtime, event);
    if (id) await (readings.get(id) ?? readings.set(id, read(id)).get(id));
    await finishStripeEvent(db, event.id);
  });
  await removeOldStripeEvents(db);
}

/** Finds what no event told of. Each reading sets the time of the next. */
export async function reconcileDueCustomers(runtime: Runtime, now: number): Promise<void> {
  if (!runtime.config.billing) return;
  const { db } = runtime.database;
  const due = await claimDueCustomers(db, new Date(now), new Date(now + RETRY_MS), CUSTOMERS_AT_ONCE);
  await eachApart(due, (id) => syncCustomer(runtime, id));
}
