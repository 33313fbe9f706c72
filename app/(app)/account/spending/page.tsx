import { PriceList } from "@/components/spend/price-list";
import { SpendAndLimits } from "@/components/spend/spend-and-limits";
import { Page } from "@/components/ui/page";
import { pageCaller } from "@/lib/http/page-caller";
import { listPrices } from "@/lib/spend/list-prices";
import { readSpending } from "@/lib/spend/read-spending";

export const metadata = { title: "Spending" };

export default async function SpendingPage({ searchParams }: { searchParams: Promise<unknown> }) {
  const caller = await pageCaller();
  const [spending, prices] = await Promise.all([
    readSpending(caller, await searchParams),
    listPrices(caller),
  ]);
  return (
    <Page title="Spending" back={{ href: "/account", label: "Account" }}>
      <SpendAndLimits {...spending} />
      <PriceList prices={prices} />
    </Page>
  );
}
