import type Stripe from "stripe";
import { z } from "zod";
import { readBillingAccount } from "@/db/stores/billing-accounts";
import type { Customer } from "@/db/stores/billing-customers";
import { readSeats, takeSeat } from "@/db/stores/billing-seats";
import { decision } from "@/engine/audit/decision";
import { CATALOGUE, FOUNDER_SEATS, type Item, isMonthly, itemSchema } from "@/engine/billing/catalogue";
import { refuseDoublePurchase, refuseManyCheckouts } from "@/engine/billing/refuse-purchase";
import type { Checkout } from "@/engine/billing/statement";
import { AppError } from "@/engine/errors";
import type { Caller } from "@/lib/runtime/caller";
import { ensureCustomerId } from "./customer";
import { readPrices } from "./prices";
import { checkoutOf } from "./read-statement";
import { askStripe, notSetUp } from "./stripe";
import { cancelSubscriptions, expireCheckouts, planNextLook, refreshCustomer } from "./sync-customer";
import { changeCustomer, withCustomer } from "./with-customer";

/** Stripe's shortest is 30 minutes, by its own clock. */
const OPEN_SECONDS = 32 * 60;
const TIME_TO_PAY_MS = 5 * 60_000;

export const checkoutRequest = z.union(
  [z.object({ item: itemSchema }), z.object({ priceId: z.string().max(255) })],
  { error: `must have a priceId, or an item: ${itemSchema.options.join(", ")}` },
);

interface Order {
  item: Item;
  price: string;
  origin: string;
}

const soldOut = () =>
  new AppError(
    "conflict",
    `All ${FOUNDER_SEATS} Founder seats are sold or held. A held one is free again in half an hour, unless it is paid for.`,
  );

async function orderOf(
  caller: Caller,
  request: z.infer<typeof checkoutRequest>,
  origin: string,
): Promise<Order> {
  const isAsked = ([item, price]: [Item, string]) =>
    "item" in request ? item === request.item : price === request.priceId;
  const found = [...(await readPrices(caller.runtime))].find(isAsked);
  if (found) return { item: found[0], price: found[1], origin };
  throw "item" in request
    ? notSetUp()
    : new AppError("invalid", "priceId: is not the price of anything on sale.");
}

/** What can be refused without asking Stripe. */
async function refuseAtOnce(caller: Caller, item: Item): Promise<void> {
  if (item === "founder") {
    const { left, own } = await readSeats(caller);
    if (left === 0 && own === null) throw soldOut();
  }
  const { plan, complimentary } = await readBillingAccount(caller);
  if (item === "core" && complimentary === "founder")
    throw new AppError(
      "conflict",
      "You are a Founder by the owner's gift, so a subscription would add nothing.",
    );
  if (CATALOGUE[item].kind === "credits" && caller.user.role !== "owner" && !plan)
    throw new AppError("conflict", "Credits can be spent only with a plan. Choose a plan first.");
}

function sessionFor({ item, price, origin }: Order, customer: string, paymentsSoFar: number, now: number) {
  const metadata = { a0p_item: item };
  return {
    ...{ customer, metadata },
    line_items: [{ price, quantity: 1 }],
    // A subscription does not inherit its session's metadata.
    ...(isMonthly(item) ? { mode: "subscription", subscription_data: { metadata } } : { mode: "payment" }),
    adaptive_pricing: { enabled: false },
    expires_at: Math.floor(now / 1000) + OPEN_SECONDS,
    success_url: `${origin}/pricing?paid=${paymentsSoFar + 1}`,
    cancel_url: `${origin}/pricing`,
  } satisfies Stripe.Checkout.SessionCreateParams;
}

/** A customer has one open checkout at most, which is what keeps two tabs from buying two plans. */
async function openOrReuse(
  caller: Caller,
  stripe: Stripe,
  customer: Customer,
  order: Order,
): Promise<Checkout> {
  const { runtime } = caller;
  const { item } = order;
  const statement = await refreshCustomer(runtime, customer);
  const { checkouts, payments } = statement;
  const now = runtime.clock.now();
  planNextLook(runtime, customer, statement);
  refuseDoublePurchase(item, statement, now);
  const open = checkouts.find(
    (each) => each.state === "open" && each.item === item && each.expiresAt - now > TIME_TO_PAY_MS,
  );
  if (!open) refuseManyCheckouts(item, statement, now);

  await changeCustomer(runtime, customer, async (change) => {
    if (item === "founder" && !(await takeSeat(change, customer.id))) throw soldOut();
    if (!open) change.audit(decision("billing.checkout", { facts: { item } }));
  });
  if (open) return open;

  // If the rest fails, only Stripe knows whether the seat is needed.
  customer.dueAt = new Date(now);
  await expireCheckouts(stripe, checkouts);
  // One that gives no access any more could still come back to life beside the new one.
  if (item === "core") await cancelSubscriptions(stripe, statement);
  const session = await stripe.checkout.sessions.create(sessionFor(order, customer.id, payments.length, now));
  const opened = checkoutOf(session, item);
  planNextLook(runtime, customer, { ...statement, checkouts: [opened, ...checkouts] });
  return opened;
}

/** Gives the address of Stripe's page. Nothing is granted until Stripe's records show the payment. */
export async function startCheckout(
  caller: Caller,
  request: z.infer<typeof checkoutRequest>,
  origin: string,
): Promise<{ id: string; url: string }> {
  const { runtime } = caller;
  const order = await orderOf(caller, request, origin);
  await refuseAtOnce(caller, order.item);
  const { id, url } = await askStripe(runtime, async (stripe) =>
    withCustomer(runtime, await ensureCustomerId(caller, stripe), (customer) =>
      openOrReuse(caller, stripe, customer, order),
    ),
  );
  if (!url) throw new AppError("upstream", "Stripe gave no page for this checkout. Try again.");
  return { id, url };
}
