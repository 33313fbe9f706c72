import { Compass } from "lucide-react";
import Link from "next/link";
import type { ComponentProps } from "react";
import { Day } from "@/components/account/day";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { DIRECTIVES } from "@/engine/edcm/directive";
import type { Outcome, PastFiring } from "@/engine/edcm/history";
import { metricLabel } from "@/engine/edcm/metric";
import { EvidenceList } from "./evidence-list";

const SHOWN_AT_FIRST = 6;

const OUTCOME_BADGES: Record<Outcome, ComponentProps<typeof Badge>> = {
  helped: { variant: "success", children: "Helped" },
  did_not_help: { variant: "warning", children: "Did not help" },
  pending: { children: "Not known" },
  unanswered: { children: "No answer" },
};

function courseOf({ directive, value, after, next, outcome }: PastFiring): string {
  const figures = [
    `${metricLabel(DIRECTIVES[directive].metric)} was ${value.toFixed(2)}`,
    after !== null && `${after.toFixed(2)} after the answer`,
    next !== null && `${next.toFixed(2)} with your next message`,
  ];
  return `${figures.filter(Boolean).join(", then ")}.${outcome === "pending" ? " Only your next message can show whether it helped, and it may not." : ""}`;
}

function FiringRow({ firing }: { firing: PastFiring }) {
  return (
    <Disclosure
      className="px-4 py-2"
      summary={
        <>
          <span className="min-w-0 flex-1">
            <span className="block font-medium text-foreground">{DIRECTIVES[firing.directive].name}</span>
            <span className="text-xs">
              <Day date={new Date(firing.at)} />
            </span>
          </span>
          <Badge {...OUTCOME_BADGES[firing.outcome]} />
        </>
      }
    >
      <div className="flex flex-col gap-3 px-4 pb-2 text-sm">
        <p>{courseOf(firing)}</p>
        <EvidenceList evidence={firing.evidence} />
        <Link
          href={`/c/${firing.conversationId}`}
          prefetch={false}
          className="flex min-h-11 items-center self-start font-medium text-primary"
        >
          Open the conversation
        </Link>
      </div>
    </Disclosure>
  );
}

export function Firings({ firings }: { firings: readonly PastFiring[] }) {
  if (firings.length === 0)
    return (
      <Card>
        <EmptyState
          icon={Compass}
          title="No directive has fired"
          description="One fires when a metric reaches its threshold."
        />
      </Card>
    );

  const rows = firings.map((firing) => (
    <FiringRow key={`${firing.answerId} ${firing.directive}`} firing={firing} />
  ));
  const count = (outcome: Outcome) => firings.filter((firing) => firing.outcome === outcome).length;
  const judged = count("helped") + count("did_not_help");
  return (
    <>
      <Card className="divide-y p-0">
        {rows.slice(0, SHOWN_AT_FIRST)}
        {rows.length > SHOWN_AT_FIRST && (
          <Disclosure
            className="px-4"
            summary={<span className="flex-1">{rows.length - SHOWN_AT_FIRST} earlier</span>}
          >
            <div className="divide-y border-t">{rows.slice(SHOWN_AT_FIRST)}</div>
          </Disclosure>
        )}
      </Card>
      {judged > 0 && (
        <p className="px-1 text-muted-foreground text-sm">
          Things went better after {count("helped")} of {judged}. That shows what followed, not what caused
          it.
        </p>
      )}
    </>
  );
}
