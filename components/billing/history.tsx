import { Receipt } from "lucide-react";
import { Day } from "@/components/account/day";
import { Row, Rows } from "@/components/account/rows";
import { formatUsd } from "@/components/spend/format";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/section";
import type { BillingView } from "@/engine/billing/billing-view";
import { formatSigned } from "./format";

export function History({ lines }: { lines: BillingView["history"] }) {
  return (
    <Section title="History">
      {lines.length === 0 ? (
        <Card className="p-0">
          <EmptyState icon={Receipt} title="Nothing yet" description="Payments and credits show here." />
        </Card>
      ) : (
        <Rows>
          {lines.map(({ id, at, title, note, paidUsd, creditsUsd }) => (
            <Row
              key={id}
              title={title}
              detail={
                <>
                  <Day date={new Date(at)} />
                  {note && ` · ${note}`}
                </>
              }
            >
              <p className="flex shrink-0 flex-col text-right text-sm tabular-nums">
                {paidUsd !== null && <span>{formatUsd(paidUsd)} paid</span>}
                {creditsUsd !== null && (
                  <span className="text-muted-foreground">{formatSigned(creditsUsd, "+")} credits</span>
                )}
              </p>
            </Row>
          ))}
        </Rows>
      )}
    </Section>
  );
}
