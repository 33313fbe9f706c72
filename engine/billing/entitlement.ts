import { DAY_MS, HOUR_MS } from "@/engine/calendar";
import { CATALOGUE, type Item, MICROS_PER_CENT, type Plan } from "./catalogue";
import { keptOf, type Payment, type Statement, type Subscription } from "./statement";

/** Time for a renewal to clear, or for a card to be replaced. */
export const GRACE_DAYS = 7;
/** Card networks take disputes for about 120 days. */
const DISPUTABLE_MS = 180 * DAY_MS;

const ENDED = ["canceled", "incomplete_expired"];
/** Any other status, known or not, gives access for as long as has been paid for. */
const WITHOUT_ACCESS = [...ENDED, "incomplete", "paused", "unpaid"];

export const isLive = ({ status }: Subscription) => !ENDED.includes(status);

/** What the account page says of a subscription that Stripe may still charge for. */
export interface Renewal {
  state: "renews" | "ends" | "overdue";
  at: number;
}

/** What a statement gives its customer. It depends on nothing else, so the order of events cannot matter. */
export interface Entitlement {
  /** A Founder's payment is whole or partly refunded, and not in dispute. It counts only with a seat. */
  founderPayment: Payment | undefined;
  /** Paid for, in dispute, or in a checkout that may yet be paid. */
  needsSeat: boolean;
  coreUntil: number | null;
  renewal: Renewal | null;
  /** Bought by a way of paying that takes days. */
  clearing: Item[];
}

function accessUntil(subscription: Subscription, payments: readonly Payment[]): number {
  const { status, paidPeriods, cancelAt } = subscription;
  const wasTakenBack = (id: string) => payments.some((each) => each.id === id && keptOf(each) === 0);
  const ends = paidPeriods
    .filter(({ paymentIds }) => paymentIds.length === 0 || !paymentIds.every(wasTakenBack))
    .map(({ end }) => end + GRACE_DAYS * DAY_MS);
  if (WITHOUT_ACCESS.includes(status)) return 0;
  return Math.min(Math.max(0, ...ends), cancelAt ?? Number.POSITIVE_INFINITY);
}

/** With a bank debit, Stripe calls a subscription active before its first payment has come. */
const isClearing = ({ status, paidPeriods, hasOpenInvoice }: Subscription) =>
  (status === "active" || status === "incomplete") && paidPeriods.length === 0 && hasOpenInvoice;

function renewalOf({ status, cancelAt, periodEnd }: Subscription): Renewal {
  if (status === "past_due" || status === "unpaid") return { state: "overdue", at: periodEnd };
  return cancelAt === null ? { state: "renews", at: periodEnd } : { state: "ends", at: cancelAt };
}

export function entitlementOf({ checkouts, payments, subscriptions }: Statement): Entitlement {
  const founders = payments.filter(({ item }) => item === "founder");
  const live = subscriptions.find(isLive);
  const clearing = checkouts.filter(({ state }) => state === "clearing").map(({ item }) => item);
  return {
    founderPayment: founders.find((payment) => keptOf(payment) > 0),
    needsSeat:
      founders.some((payment) => keptOf(payment) + payment.disputed > 0) ||
      checkouts.some(({ item, state }) => item === "founder" && state !== "over"),
    coreUntil: Math.max(0, ...subscriptions.map((each) => accessUntil(each, payments))) || null,
    renewal: live ? renewalOf(live) : null,
    clearing: subscriptions.some(isClearing) ? ["core", ...clearing] : clearing,
  };
}

export function paidPlanOf(
  { founderPayment, coreUntil }: Entitlement,
  hasSeat: boolean,
  now: number,
): Plan | null {
  if (founderPayment && hasSeat) return "founder";
  return coreUntil !== null && coreUntil > now ? "core" : null;
}

export type CreditKind = "purchase" | "refund" | "dispute" | "grant" | "plan" | "spend";

export interface CreditEntry {
  kind: CreditKind;
  /** The payment, the call or the gift that it is for. */
  ref: string;
  micros: number;
}

/** The entries that bring the ledger to what the payments say. `entered` has the sum so far for each payment and kind. */
export function missingEntries(payments: readonly Payment[], entered: readonly CreditEntry[]): CreditEntry[] {
  return payments.flatMap(({ id: ref, item, paid, refunded, disputed, lost }) => {
    if (!item || CATALOGUE[item].kind !== "credits") return [];
    const bought = CATALOGUE[item].cents * MICROS_PER_CENT;
    const shareOf = (micros: number) => Math.round(bought * (micros / paid));
    const due = [
      ["purchase", bought],
      ["refund", -shareOf(refunded)],
      ["dispute", shareOf(refunded) - shareOf(refunded + disputed + lost)],
    ] as const;
    return due.flatMap(([kind, total]) => {
      const micros = total - (entered.find((each) => each.ref === ref && each.kind === kind)?.micros ?? 0);
      return micros === 0 ? [] : [{ kind, ref, micros }];
    });
  });
}

/** When to ask Stripe again if no event comes: just after whatever is next to happen there. */
export function nextLook({ checkouts, payments, subscriptions }: Statement, now: number): number {
  const live = subscriptions.filter(isLive);
  const mayChange = live.length > 0 || payments.some(({ paidAt }) => now - paidAt < DISPUTABLE_MS);
  return Math.min(
    now + (mayChange ? DAY_MS : 30 * DAY_MS),
    ...checkouts.flatMap(({ state, expiresAt }) => {
      if (state === "over") return [];
      return state === "open" ? Math.max(expiresAt, now) + 60_000 : now + HOUR_MS;
    }),
    // Stripe charges a renewal about an hour into the new period.
    ...live
      .flatMap((each) => [each.periodEnd + 2 * HOUR_MS, accessUntil(each, payments)])
      .filter((at) => at > now),
  );
}
