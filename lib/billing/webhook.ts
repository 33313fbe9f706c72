import type Stripe from "stripe";
import { z } from "zod";
import { insertStripeEvent } from "@/db/stores/billing-events";
import { AppError } from "@/engine/errors";
import { parseJson, readSmallBody } from "@/lib/http/read-json";
import type { Runtime } from "@/lib/runtime/runtime";
import { openStripe, requireBilling } from "./stripe";

/** Each only has its customer read anew, so one more or fewer changes no logic. */
export const WEBHOOK_EVENTS: Stripe.WebhookEndpointCreateParams.EnabledEvent[] = [
  "checkout.session.completed",
  "checkout.session.expired",
  "checkout.session.async_payment_succeeded",
  "checkout.session.async_payment_failed",
  "customer.subscription.created",
  "customer.subscription.updated",
  "customer.subscription.deleted",
  "invoice.paid",
  "invoice.payment_failed",
  "invoice.voided",
  "charge.succeeded",
  "charge.refunded",
  "refund.failed",
  "charge.dispute.created",
  "charge.dispute.updated",
  "charge.dispute.closed",
];

const name = z.string().regex(/^[\w.-]{1,255}$/);
const pointer = name.nullable().catch(null);

/** These fields are the same in every version of Stripe's API, and an endpoint may have any. */
const eventSchema = z.object({
  id: name,
  type: name,
  data: z.object({ object: z.object({ customer: pointer, charge: pointer }) }),
});

/** Verifies and stores an event. `actOnStripeEvents` does the rest, so that Stripe never waits for it. */
export async function receiveStripeEvent(runtime: Runtime, request: Request): Promise<void> {
  const billing = requireBilling(runtime);
  const [body, { webhooks }] = await Promise.all([readSmallBody(request), openStripe(billing)]);
  try {
    webhooks.constructEvent(body, request.headers.get("stripe-signature") ?? "", billing.webhookSecret);
  } catch {
    throw new AppError(
      "bad_request",
      "That is not a snapshot event with a valid signature from the last five minutes. Check STRIPE_WEBHOOK_SECRET and this server's clock.",
    );
  }
  const event = eventSchema.safeParse(parseJson(body)).data;
  if (!event) throw new AppError("bad_request", "An event must have an id, a type and data.object.");
  const { id, type, data } = event;
  const { customer: customerId, charge: chargeId } = data.object;
  await insertStripeEvent(runtime.database.db, {
    ...{ id, type, customerId, chargeId },
    dueAt: customerId || chargeId ? new Date(runtime.clock.now()) : null,
  });
}
