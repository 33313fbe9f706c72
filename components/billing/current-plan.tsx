import Link from "next/link";
import { Day } from "@/components/account/day";
import { formatUsd } from "@/components/spend/format";
import { ShareBar } from "@/components/spend/share-bar";
import { Alert } from "@/components/ui/alert";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import type { BillingView } from "@/engine/billing/billing-view";
import { CATALOGUE, FOUNDER_SEATS } from "@/engine/billing/catalogue";
import { type Limit, MICROS_PER_USD } from "@/engine/budget/budget";
import { formatSigned } from "./format";
import { StripeButton } from "./stripe-button";

interface CurrentPlanProps {
  billing: BillingView;
  isOwner: boolean;
  limits: readonly Limit[];
}

function Terms({ plan, paidPlan, complimentary, seat, renewal }: BillingView) {
  if (!plan) return "The agent needs a plan. You can still read and export everything.";
  if (paidPlan === "founder") return `Seat ${seat} of ${FOUNDER_SEATS}, for good.`;
  if (!renewal) return complimentary && "A gift from the owner.";
  if (renewal.state === "overdue") return "The last payment is overdue.";
  return (
    <>
      {renewal.state === "ends" ? "Cancelled. Your subscription ends on " : "Your subscription renews on "}
      <Day date={new Date(renewal.at)} />.
    </>
  );
}

/** Said before it bites, since credits that were paid for would seem to be stuck. */
function OwnLimit({ limits }: Pick<CurrentPlanProps, "limits">) {
  const [funds, month] = (["funds", "month"] as const).map((name) =>
    limits.find(({ scope }) => scope === name),
  );
  if (!funds || !month || month.most - month.spent >= funds.most - funds.spent) return null;
  return (
    <p className="text-muted-foreground text-sm">
      Your monthly spending limit of {formatUsd(month.most / MICROS_PER_USD)} stops calls before all this is
      spent.{" "}
      <Link
        href="/account/spending#limits"
        className="font-medium text-foreground underline underline-offset-2"
      >
        Change the limit
      </Link>
      , or ask the owner if they have set it.
    </p>
  );
}

function Funds({ billing, limits }: Omit<CurrentPlanProps, "isOwner">) {
  const { allowanceUsd, allowanceUsedUsd, balanceUsd } = billing;
  const left = Math.max(allowanceUsd - allowanceUsedUsd, 0);
  return (
    <>
      <div className="flex flex-col gap-3 text-sm">
        {allowanceUsd > 0 && (
          <div className="flex flex-col gap-1.5">
            <p className="flex justify-between gap-3">
              This month's allowance
              <span className="text-right text-muted-foreground tabular-nums">
                {formatUsd(left)} of {formatUsd(allowanceUsd)} left
              </span>
            </p>
            <ShareBar share={left / allowanceUsd} warn={left <= allowanceUsd / 4} />
          </div>
        )}
        <p className="flex items-baseline justify-between gap-3">
          Credits <span className="font-semibold text-lg tabular-nums">{formatSigned(balanceUsd)}</span>
        </p>
      </div>
      {balanceUsd < 0 && (
        <p className="text-muted-foreground text-sm">
          Credits that you had spent were refunded or disputed. Your next ones make up for them first.
        </p>
      )}
      {billing.plan && <OwnLimit limits={limits} />}
    </>
  );
}

export function CurrentPlan({ billing, isOwner, limits }: CurrentPlanProps) {
  const { plan, renewal, clearing, paymentCount, balanceUsd } = billing;
  return (
    <Section title="Your plan">
      {renewal?.state === "overdue" && (
        <Alert variant="destructive">Your last payment failed. Change your card under Manage billing.</Alert>
      )}
      {clearing.length > 0 && (
        <Alert>
          Your payment for {clearing.map((item) => CATALOGUE[item].name).join(" and ")} is on its way, which
          can take a few days. It counts once it has come.
        </Alert>
      )}
      <Card className="flex flex-col gap-4">
        <div>
          <p className="font-semibold text-xl tracking-tight">
            {isOwner ? "Owner" : plan ? CATALOGUE[plan].name : "No plan"}
          </p>
          <p className="mt-0.5 text-muted-foreground text-sm">
            {isOwner ? (
              "You need no plan and no credits. Members see the offers below. You can try their checkouts, which charge and take seats as any do."
            ) : (
              <Terms {...billing} />
            )}
          </p>
        </div>
        {!isOwner && (plan || balanceUsd !== 0) && <Funds {...{ billing, limits }} />}
        {(renewal || paymentCount > 0) && <StripeButton variant="outline">Manage billing</StripeButton>}
      </Card>
    </Section>
  );
}
