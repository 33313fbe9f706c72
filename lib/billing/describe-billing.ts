import type { Scope } from "@/db/scope";
import { readBillingAccount } from "@/db/stores/billing-accounts";
import { listPayments } from "@/db/stores/billing-customers";
import { readSeats } from "@/db/stores/billing-seats";
import { listCreditChanges, listCreditSpending, readBalance } from "@/db/stores/credits";
import { readStanding } from "@/db/stores/standing";
import type { BillingView } from "@/engine/billing/billing-view";
import { CATALOGUE, MICROS_PER_CENT } from "@/engine/billing/catalogue";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import { formatUsd } from "@/engine/budget/format-usd";

const HISTORY_LINES = 50;

type Line = BillingView["history"][number];
type Payment = Awaited<ReturnType<typeof listPayments>>[number];
type Entry = Awaited<ReturnType<typeof listCreditChanges>>[number];

const usd = (micros: number) => micros / MICROS_PER_USD;

function paymentLine({ id, item, paidAt, paid, refunded, disputed, lost }: Payment): Line {
  const taken = Object.entries({ refunded, "in dispute": disputed, "charged back": lost })
    .filter(([, micros]) => micros > 0)
    .map(([what, micros]) => `${formatUsd(usd(micros))} ${what}`);
  const sold = item && CATALOGUE[item];
  return {
    id,
    at: paidAt.toISOString(),
    title: sold?.name ?? "Payment",
    note: taken.join(", ") || null,
    paidUsd: usd(paid),
    creditsUsd: sold?.kind === "credits" ? usd(sold.cents * MICROS_PER_CENT) : null,
  };
}

function titleOf({ kind, micros, note }: Entry): string {
  if (kind === "plan") return note ?? "Free plan";
  if (kind === "grant") return "Credits from the owner";
  if (kind === "spend") return "Credits spent";
  return `Credits ${micros < 0 ? "taken back for" : "given back after"} a ${kind}`;
}

const entryLine = (entry: Entry): Line => ({
  id: `${entry.seq}`,
  at: entry.at.toISOString(),
  title: titleOf(entry),
  note: entry.kind === "grant" ? entry.note : null,
  paidUsd: null,
  creditsUsd: usd(entry.micros) || null,
});

/** From a0p's own records: showing them never waits for Stripe, and never grants anything. */
export async function describeBilling(user: Scope): Promise<BillingView> {
  const [{ funds, settings }, account, balance, seats, payments, changes, days] = await Promise.all([
    readStanding(user),
    readBillingAccount(user),
    readBalance(user),
    readSeats(user),
    listPayments(user),
    listCreditChanges(user, HISTORY_LINES),
    listCreditSpending(user, HISTORY_LINES),
  ]);
  const { plan, paidPlan, complimentary, renewal, clearing } = account;
  // A purchase shows as its payment.
  const entries = [
    ...changes.filter(({ kind }) => kind !== "purchase"),
    ...days.map((day) => ({ ...day, kind: "spend" as const, note: null })),
  ];
  return {
    ...{ enabled: user.billed ?? false, plan, paidPlan, complimentary, clearing },
    seat: seats.own,
    seatsLeft: seats.left,
    renewal: renewal && { state: renewal.state, at: new Date(renewal.at).toISOString() },
    allowanceUsd: usd(funds?.allowance ?? 0),
    allowanceUsedUsd: usd(funds?.used ?? 0),
    allowances: { core: settings.coreAllowanceUsd, founder: settings.founderAllowanceUsd },
    balanceUsd: usd(balance),
    paymentCount: payments.length,
    history: [...entries.map(entryLine), ...payments.map(paymentLine)]
      .sort((a, b) => b.at.localeCompare(a.at))
      .slice(0, HISTORY_LINES),
  };
}
