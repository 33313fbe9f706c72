"use client";

import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { LinkRow } from "@/components/account/link-rows";
import { Row, Rows } from "@/components/account/rows";
import { formatSigned } from "@/components/billing/format";
import { Stats } from "@/components/console/charts/stats";
import { formatMonth, formatUsd } from "@/components/spend/format";
import { Card } from "@/components/ui/card";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import { Select } from "@/components/ui/select";
import type { Amounts, RevenueReport } from "@/engine/members/views";

const RevenueChart = dynamic(() => import("./revenue-chart").then((module) => module.RevenueChart), {
  ssr: false,
  loading: () => <div className="size-full animate-pulse rounded-xl bg-muted" />,
});

function Margin({ revenueUsd, costUsd }: Amounts) {
  const margin = revenueUsd - costUsd;
  return (
    <span className={cn("shrink-0 tabular-nums", margin < 0 && "text-warning")}>{formatSigned(margin)}</span>
  );
}

export function RevenueReportView({
  months,
  month,
  users,
  moreUsers,
  sort,
  ownerId,
}: RevenueReport & { sort: string; ownerId: string }) {
  const router = useRouter();
  const show = (other: Record<string, string>) =>
    router.replace(`?${new URLSearchParams({ month, sort, ...other })}`, { scroll: false });
  const chosen = months.find((each) => each.month === month);
  return (
    <>
      <Card className="h-60">
        <RevenueChart months={months} />
      </Card>
      <Section
        title="One month"
        action={
          <Select aria-label="Month" value={month} onChange={({ target }) => show({ month: target.value })}>
            {[...new Set([...months.map((each) => each.month).reverse(), month])].map((each) => (
              <option key={each} value={each}>
                {formatMonth(each)}
              </option>
            ))}
          </Select>
        }
      >
        {chosen && (
          <Stats
            stats={[
              { label: "Revenue", value: formatSigned(chosen.revenueUsd) },
              { label: "Model cost", value: formatUsd(chosen.costUsd) },
              { label: "Margin", value: <Margin {...chosen} /> },
            ]}
          />
        )}
      </Section>
      <Section
        title="By person"
        description="With each one's margin"
        action={
          <Select aria-label="Order" value={sort} onChange={({ target }) => show({ sort: target.value })}>
            <option value="cost">Highest cost</option>
            <option value="revenue">Highest revenue</option>
            <option value="loss">Greatest loss</option>
          </Select>
        }
      >
        <Rows>
          {users.length === 0 && (
            <li>
              <EmptyState title="Nothing was paid or spent" description="Choose another month." />
            </li>
          )}
          {users.map(({ id, email, ...amounts }) => {
            const row = {
              detail: `Paid ${formatSigned(amounts.revenueUsd)} · cost ${formatUsd(amounts.costUsd)}`,
              children: <Margin {...amounts} />,
            };
            if (!id || !email) return <Row key={id ?? ""} title="Deleted accounts" {...row} />;
            return (
              <LinkRow
                key={id}
                href={id === ownerId ? "/account/spending" : `/account/admin/${id}`}
                title={email}
                {...row}
              />
            );
          })}
        </Rows>
        {moreUsers > 0 && (
          <p className="text-center text-muted-foreground text-sm">
            and {moreUsers.toLocaleString("en")} more
          </p>
        )}
      </Section>
    </>
  );
}
