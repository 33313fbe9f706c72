import { SettingList } from "@/components/settings/setting-list";
import { MonthReport } from "@/components/spend/month-report";
import { PriceList } from "@/components/spend/price-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { describeLimits } from "@/lib/budget/budget";
import { pageCaller } from "@/lib/http/page-caller";
import { systemClock } from "@/lib/runtime/system-clock";
import { listSettings } from "@/lib/settings/settings";
import { listPrices } from "@/lib/spend/list-prices";
import { monthQuery, reportSpend } from "@/lib/spend/report-spend";

export const metadata = { title: "Spending" };

export default async function SpendingPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const caller = await pageCaller();
  const month = monthQuery.safeParse(await searchParams).data?.month;
  const [report, limits, settings, prices] = await Promise.all([
    reportSpend(caller, month),
    describeLimits(caller),
    listSettings(caller),
    listPrices(caller),
  ]);
  return (
    <Page title="Spending" back={{ href: "/account", label: "Account" }}>
      <MonthReport report={report} limits={limits} today={systemClock.today()} />
      <Section
        title="Limits"
        anchor="limits"
        description="Each call reserves the most that it could cost before it is made."
      >
        <SettingList settings={settings} page="spending" />
      </Section>
      <PriceList prices={prices} />
    </Page>
  );
}
