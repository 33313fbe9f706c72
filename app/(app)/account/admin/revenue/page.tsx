import { RevenueReportView } from "@/components/admin/revenue-report";
import { Page } from "@/components/ui/page";
import { reportRevenue, revenueQuery } from "@/lib/admin/revenue";
import { pageOwner } from "@/lib/http/page-caller";

export const metadata = { title: "Revenue and cost" };

export default async function RevenuePage({ searchParams }: { searchParams: Promise<unknown> }) {
  const owner = await pageOwner();
  const query = revenueQuery.safeParse(await searchParams).data ?? revenueQuery.parse({});
  const description = owner.runtime.config.billing
    ? "Revenue is less refunds, and before Stripe's fees. Cost is what was spent on your keys."
    : "Billing is off, so nobody pays. Cost is what was spent on your keys.";
  return (
    <Page
      title="Revenue and cost"
      description={description}
      back={{ href: "/account/admin", label: "Admin" }}
    >
      <RevenueReportView {...(await reportRevenue(owner, query))} sort={query.sort} ownerId={owner.userId} />
    </Page>
  );
}
