import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Section } from "@/components/ui/section";
import { counted } from "@/components/why/format";
import { Moment } from "@/components/why/moment";
import type { ChainCheck } from "@/engine/heartbeat/views";

const STATES = {
  OK: { words: "Intact", variant: "success" },
  CHAIN_ERROR: { words: "Not intact", variant: "destructive" },
  ERROR: { words: "Not checked", variant: "warning" },
} as const;

function CheckRow({ check: { at, status, events, problem } }: { check: ChainCheck }) {
  return (
    <div className="flex items-center gap-3 px-4 py-3 text-sm">
      <p className="min-w-0 flex-1">
        <Moment at={at} />
        <span className="block text-muted-foreground">{problem ?? counted(events, "event")}</span>
      </p>
      <Badge variant={STATES[status].variant}>{STATES[status].words}</Badge>
    </div>
  );
}

export function ChainChecks({ checks: [latest, ...earlier] }: { checks: ChainCheck[] }) {
  return (
    <Section
      anchor="chain"
      title="Checks of the audit log"
      description="All of it is checked at each start, and every hour."
    >
      <Card className="divide-y p-0">
        {latest ? (
          <CheckRow check={latest} />
        ) : (
          <p className="p-4 text-muted-foreground text-sm">The first check is due in a few seconds.</p>
        )}
        {earlier.length > 0 && (
          <Disclosure
            className="rounded-2xl px-4"
            summary={<span className="flex-1">{counted(earlier.length, "earlier check")}</span>}
          >
            {earlier.map((check) => (
              <CheckRow key={check.at} check={check} />
            ))}
          </Disclosure>
        )}
      </Card>
    </Section>
  );
}
