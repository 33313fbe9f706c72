"use client";

import { useState } from "react";
import { backUpNowAction, stopBackupsAction } from "@/app/(app)/account/backups/actions";
import { Row, Rows } from "@/components/account/rows";
import { useAction } from "@/components/browser/use-action";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { useTimeZone } from "@/components/shell/time-zone";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { toast } from "@/components/ui/toast";
import type { BackupsView } from "@/engine/backups/plan";
import { formatBytes } from "@/engine/text/format-bytes";
import { momentInWords } from "@/engine/time-zone";
import { PlanForm } from "./plan-form";

const POLL_MS = 2000;

export function Backups({ drawn }: { drawn: BackupsView }) {
  const [view, setView] = useState(drawn);
  const { pending, run } = useAction();
  const zone = useTimeZone();
  useVisibleInterval(POLL_MS, async () => {
    const response = view.plan && (await fetch("/api/admin/backups").catch(() => undefined));
    if (response?.ok) setView(await response.json());
  });
  const { plan } = view;
  const when = (instant: string) => momentInWords(Date.parse(instant), zone);
  function stopped(next: BackupsView) {
    setView(next);
    toast("Scheduled backups are off. The files stay.");
  }

  return (
    <>
      {!plan && <Alert>Scheduled backups are off. Choose a passphrase to turn them on.</Alert>}
      {plan?.problem && <Alert variant="destructive">The last try failed. {plan.problem}</Alert>}
      {plan && (
        <Rows>
          <Row
            title={plan.last ? `Last backup: ${when(plan.last.at)}` : "No backup yet"}
            detail={
              plan.last && `${formatBytes(plan.last.bytes)}, in ${plan.last.file} ${plan.last.warning ?? ""}`
            }
          />
          <Row title={plan.running ? "Backing up now" : `Next: ${when(plan.nextAt)}`}>
            <Button
              variant="outline"
              size="sm"
              pending={pending || plan.running}
              onClick={() => run(backUpNowAction(), setView)}
            >
              Back up now
            </Button>
          </Row>
        </Rows>
      )}
      <Section
        title="Schedule"
        action={
          plan && (
            <Button variant="ghost" size="sm" onClick={() => run(stopBackupsAction(), stopped)}>
              Turn off
            </Button>
          )
        }
      >
        <Card>
          <PlanForm {...view} onSaved={setView} />
        </Card>
      </Section>
      <Section title="To restore">
        <p className="px-1 text-muted-foreground text-sm">
          Install a0p on the new machine, and run <code>a0p restore</code> with the file before you make an
          account there. It asks for the passphrase.
        </p>
      </Section>
    </>
  );
}
