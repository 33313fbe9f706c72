import Link from "next/link";
import { LimitMeters } from "@/components/spend/limit-meters";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import type { Limit } from "@/engine/budget/budget";

export function Usage({ limits }: { limits: readonly Limit[] }) {
  const more = (
    <Button asChild variant="link" size="sm" className="-my-2.5 -mr-2">
      <Link href="/account/spending">Open Spending</Link>
    </Button>
  );
  return (
    <Section title="Usage against your limits" action={more}>
      <Card>
        <LimitMeters limits={limits} />
      </Card>
    </Section>
  );
}
