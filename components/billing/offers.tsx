import type { ReactNode } from "react";
import { formatUsd } from "@/components/spend/format";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import type { BillingView } from "@/engine/billing/billing-view";
import { CATALOGUE, FOUNDER_SEATS, ITEMS, isMonthly, type Plan } from "@/engine/billing/catalogue";
import { formatPrice } from "./format";
import { StripeButton } from "./stripe-button";

interface PlanCardProps {
  plan: Plan;
  allowanceUsd: number;
  badge?: string;
  children: ReactNode;
}

function PlanCard({ plan, allowanceUsd, badge, children }: PlanCardProps) {
  const included =
    allowanceUsd > 0 ? `${formatUsd(allowanceUsd)} of model use each month` : "pay as you go with credits";
  return (
    <Card className="flex flex-1 flex-col gap-3">
      <div className="flex items-center justify-between gap-2">
        <h3 className="font-medium">{CATALOGUE[plan].name}</h3>
        {badge && <Badge>{badge}</Badge>}
      </div>
      <p className="text-muted-foreground text-sm">
        <span className="font-semibold text-3xl text-foreground tracking-tight">{formatPrice(plan)}</span>{" "}
        {isMonthly(plan) ? "a month" : "once"}
      </p>
      <p className="flex-1 text-muted-foreground text-sm">
        The whole agent, and {included}. {isMonthly(plan) ? "Cancel at any time." : "Nothing to renew."}
      </p>
      {children}
    </Card>
  );
}

function Plans({ plan, paidPlan, allowances, seat, seatsLeft, clearing, renewal }: BillingView) {
  const isSoldOut = seatsLeft === 0 && seat === null;
  const hasCore = plan === "founder" || paidPlan === "core" || clearing.includes("core");
  return (
    <Section
      title="Plans"
      description={renewal && "Becoming a Founder ends your subscription with its month."}
    >
      <div className="flex flex-col gap-3 sm:flex-row">
        {!hasCore && (
          <PlanCard plan="core" allowanceUsd={allowances.core}>
            <StripeButton item="core">Subscribe</StripeButton>
          </PlanCard>
        )}
        <PlanCard
          plan="founder"
          allowanceUsd={allowances.founder}
          badge={seat === null ? `${seatsLeft} of ${FOUNDER_SEATS} seats left` : "A seat is held for you"}
        >
          <StripeButton item="founder" variant="secondary" disabled={isSoldOut}>
            {isSoldOut ? "No seat left" : "Become a Founder"}
          </StripeButton>
        </PlanCard>
      </div>
    </Section>
  );
}

function Amounts({ kind, disabled = false }: { kind: "credits" | "support"; disabled?: boolean }) {
  return (
    <div className="grid grid-cols-3 gap-3">
      {ITEMS.filter((item) => CATALOGUE[item].kind === kind).map((item) => (
        <StripeButton
          key={item}
          {...{ item, disabled }}
          variant="outline"
          aria-label={`${kind === "credits" ? "Buy" : "Give"} ${formatPrice(item)} ${kind === "credits" ? "of credits" : "in support"}`}
        >
          {formatPrice(item)}
        </StripeButton>
      ))}
    </div>
  );
}

export function Offers({ billing, isOwner }: { billing: BillingView; isOwner: boolean }) {
  const needsPlan = !billing.plan && !isOwner;
  const use = "For model use past your allowance. They do not expire, and calls on your own keys take none.";
  return (
    <>
      {billing.paidPlan !== "founder" && !billing.clearing.includes("founder") && <Plans {...billing} />}
      <Section title="Buy credits" description={needsPlan ? `${use} Choose a plan first.` : use}>
        <Amounts kind="credits" disabled={needsPlan} />
      </Section>
      <Section
        title="Support"
        description="A one-time thank-you to whoever runs this server. It unlocks nothing."
      >
        <Amounts kind="support" />
      </Section>
    </>
  );
}
