import Link from "next/link";
import { showNotFound } from "@/app/(app)/(chat)/page-data";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { Stats } from "@/components/console/charts/stats";
import { RunBadge } from "@/components/runs/run-badge";
import { RunControls } from "@/components/runs/run-controls";
import { StepList } from "@/components/runs/step-list";
import { costOfRun, STARTED_BY } from "@/components/runs/wording";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { formatDuration, formatPrice } from "@/components/why/format";
import { Moment } from "@/components/why/moment";
import { hasEnded } from "@/engine/jobs/run";
import { pageCaller } from "@/lib/http/page-caller";
import { readRun } from "@/lib/jobs/runs";

export const metadata = { title: "Run" };

export default async function RunPage({ params }: { params: Promise<{ id: string }> }) {
  const run = await readRun(await pageCaller(), (await params).id).catch(showNotFound);
  const { id, status, canRetry, heldBecause, budgetMicros, createdAt, endedAt } = run;
  const time = formatDuration((endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(createdAt));
  return (
    <Page title={run.title} back={{ href: "/console/runs", label: "Runs" }}>
      {!hasEnded(status) && <AutoRefresh seconds={1} />}
      <div className="flex flex-col gap-3">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 px-1 text-muted-foreground text-sm">
          <RunBadge {...run} />
          {run.label} · <Moment at={createdAt} />
        </p>
        {heldBecause && <Alert>{heldBecause}</Alert>}
        {run.notice && <Alert>{run.notice}</Alert>}
        {run.error && <Alert variant="destructive">{run.error}</Alert>}
        <Stats
          stats={[
            { label: "Started by", value: STARTED_BY[run.startedBy] },
            { label: endedAt ? "Took" : "So far", value: time },
            {
              label: "Cost",
              value: costOfRun(run),
              detail:
                budgetMicros === null ? undefined : `of at most ${formatPrice({ costMicros: budgetMicros })}`,
            },
          ]}
        />
        <div className="flex flex-wrap gap-2 empty:hidden">
          <RunControls {...{ id, status, canRetry, heldBecause }} />
          {run.href && (
            <Button asChild variant="secondary">
              <Link href={run.href} prefetch={false}>
                Open
              </Link>
            </Button>
          )}
        </div>
      </div>
      {run.steps.length > 0 && (
        <Section
          title="Steps"
          description={canRetry ? "Retry does not repeat the steps that went well." : undefined}
        >
          <StepList steps={run.steps} />
        </Section>
      )}
    </Page>
  );
}
