import { setTimeout as sleep } from "node:timers/promises";
import type { Change } from "@/db/scope";
import {
  type Customer,
  leaseCustomer,
  releaseCustomer,
  renewCustomerLease,
} from "@/db/stores/billing-customers";
import { AppError } from "@/engine/errors";
import type { Runtime } from "@/lib/runtime/runtime";

/** How soon a customer is reconciled if work on it has failed, or its process has died. */
export const RETRY_MS = 5 * 60_000;
const WAIT_STEP_MS = 100;
const LONGEST_WAIT_MS = 8000;

const busy = () =>
  new AppError("unavailable", "Your billing is being brought up to date. Try again in a minute.", 60);

/**
 * Lets one process at a time deal with Stripe for a customer, so that an older reading never replaces a newer one,
 * and a double click opens one checkout. It is a lease, since no transaction may wait for the network. The `dueAt`
 * that `work` leaves on the customer is stored.
 */
export async function withCustomer<T>(
  { database: { db }, clock }: Runtime,
  id: string,
  work: (customer: Customer) => Promise<T>,
): Promise<T> {
  for (let waited = 0; waited <= LONGEST_WAIT_MS; waited += WAIT_STEP_MS) {
    const customer = await leaseCustomer(db, id, new Date(clock.now() + RETRY_MS));
    if (customer) return work(customer).finally(() => releaseCustomer(db, customer));
    await sleep(WAIT_STEP_MS);
  }
  throw busy();
}

/** A change that is refused if the lease has passed to another process. */
export function changeCustomer<T>(
  { database }: Runtime,
  customer: Customer,
  work: (change: Change) => T | Promise<T>,
): Promise<T> {
  // A deleted user's customer is locked under its own id.
  return database.change(customer.userId ?? customer.id, async (change) => {
    if (!(await renewCustomerLease(change.db, customer))) throw busy();
    return work(change);
  });
}
