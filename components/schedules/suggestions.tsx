"use client";

import { useRouter } from "next/navigation";
import { createScheduleAction } from "@/app/(app)/schedules/actions";
import { Row, Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { Button } from "@/components/ui/button";
import { Section } from "@/components/ui/section";
import type { Action } from "@/engine/schedules/schedule";

const SUGGESTIONS = [
  {
    kind: "briefing",
    name: "Daily briefing",
    cron: "0 8 * * *",
    detail: "At 08:00: what waits for you, what is due and your goals. On an empty day it calls no model.",
  },
  {
    kind: "spend_review",
    name: "Weekly spend review",
    cron: "0 18 * * 0",
    detail: "Sundays at 18:00: what the week cost, on what, and where the month is heading. It is free.",
  },
] as const;

export function Suggestions({ taken }: { taken: Action["kind"][] }) {
  const open = SUGGESTIONS.filter(({ kind }) => !taken.includes(kind));
  if (open.length === 0) return null;
  return (
    <Section title="Suggested">
      <Rows>
        {open.map((suggestion) => (
          <Suggestion key={suggestion.kind} {...suggestion} />
        ))}
      </Rows>
    </Section>
  );
}

function Suggestion({ kind, name, cron, detail }: (typeof SUGGESTIONS)[number]) {
  const router = useRouter();
  const { pending, run } = useAction();
  const add = () =>
    run(createScheduleAction({ name, trigger: { kind: "cron", cron }, action: { kind } }), router.refresh);
  return (
    <Row title={name} detail={detail}>
      <Button variant="outline" size="sm" aria-label={`Add ${name}`} pending={pending} onClick={add}>
        Add
      </Button>
    </Row>
  );
}
