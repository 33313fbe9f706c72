import { SignedInAs } from "@/components/account/signed-in-as";
import { BackFromStripe } from "@/components/billing/back-from-stripe";
import { CurrentPlan } from "@/components/billing/current-plan";
import { History } from "@/components/billing/history";
import { Offers } from "@/components/billing/offers";
import { Usage } from "@/components/billing/usage";
import { SettingList } from "@/components/settings/setting-list";
import { Alert } from "@/components/ui/alert";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { describeBilling } from "@/lib/billing/describe-billing";
import { describeLimits } from "@/lib/budget/budget";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Plan" };

const back = { href: "/account", label: "Account" };
const FREE = "Nothing is sold on this server, and every feature is yours.";
const HOW_TO_SELL = "To charge members, set STRIPE_SECRET_KEY and run “a0p billing setup”.";
const STILL_SUBSCRIBED =
  "You had a subscription when the selling stopped. Ask the owner to cancel it at Stripe, if they have not.";

type Query = Promise<{ paid?: unknown; from?: unknown }>;

export default async function PricingPage({ searchParams }: { searchParams: Query }) {
  const caller = await pageCaller();
  const { email, role } = caller.user;
  const isOwner = role === "owner";
  const [billing, limits, settings, { paid, from }] = await Promise.all([
    describeBilling(caller),
    describeLimits(caller),
    isOwner && listSettings(caller),
    searchParams,
  ]);
  if (!billing.enabled) {
    return (
      <Page title="Plan" back={back} description={isOwner ? `${FREE} ${HOW_TO_SELL}` : FREE}>
        {billing.renewal && billing.renewal.state !== "ends" && <Alert>{STILL_SUBSCRIBED}</Alert>}
        <SignedInAs {...{ email, isOwner }} />
        <Usage limits={limits} />
      </Page>
    );
  }
  return (
    <Page title="Plan" back={back} description={email}>
      {Boolean(paid || from) && (
        <BackFromStripe billing={billing} awaitedPayment={Number(paid) || undefined} />
      )}
      <CurrentPlan {...{ billing, isOwner, limits }} />
      {settings && (
        <Section title="What plans include">
          <SettingList settings={settings} page="billing" />
        </Section>
      )}
      <Offers {...{ billing, isOwner }} />
      {(billing.plan || isOwner) && <Usage limits={limits} />}
      <History lines={billing.history} />
    </Page>
  );
}
