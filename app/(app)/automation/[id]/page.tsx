import Link from "next/link";
import { showNotFound } from "@/app/(app)/(chat)/page-data";
import { AutomationBadge } from "@/components/automation/automation-badge";
import { AutomationResult } from "@/components/automation/automation-result";
import { DeleteAutomation } from "@/components/automation/delete-automation";
import { PlanForm } from "@/components/automation/plan-form";
import { ResumeForm } from "@/components/automation/resume-form";
import { StepProgress } from "@/components/automation/step-progress";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { RunControls } from "@/components/runs/run-controls";
import { formatUsd } from "@/components/spend/format";
import { Alert } from "@/components/ui/alert";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { isAtWork } from "@/engine/automation/automation";
import { runPath } from "@/engine/jobs/run";
import { readAutomation } from "@/lib/automation/automations";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = { title: "Automation" };

function LinkButton({ href, children }: { href: string; children: string }) {
  return (
    <Button asChild variant="outline" size="sm">
      <Link href={href} prefetch={false}>
        {children}
      </Link>
    </Button>
  );
}

export default async function OneAutomationPage({ params }: { params: Promise<{ id: string }> }) {
  const automation = await readAutomation(await pageCaller(), (await params).id).catch(showNotFound);
  const { id, name, status, steps, budgetUsd, costMicros, approval, conversationId } = automation;
  return (
    <Page title={name} back={{ href: "/automation", label: "Automation" }}>
      {isAtWork(status) && <AutoRefresh seconds={1} />}
      <div className="flex flex-col gap-3">
        <p className="flex flex-wrap items-center gap-2 px-1 text-muted-foreground text-sm">
          <AutomationBadge status={approval ? "proposed" : status} />
          {costMicros !== null && `${formatUsd(costMicros / 1e6)} of at most ${formatUsd(budgetUsd)}`}
        </p>
        {status === "planning" && (
          <Alert>The model is turning your spec into steps. You can leave this page.</Alert>
        )}
        {automation.error && <Alert variant="destructive">{automation.error}</Alert>}
        {approval && (
          <Card className="flex flex-col gap-3 border-warning/40">
            <p className="wrap-anywhere">
              The agent asks to go on with: <bdi className="font-medium">{approval.summary}</bdi>
            </p>
            <Button asChild>
              <Link href={`/c/${id}`}>Review the request</Link>
            </Button>
          </Card>
        )}
        {automation.canResume && <ResumeForm id={id} budgetUsd={budgetUsd} />}
      </div>
      {automation.result && <AutomationResult text={automation.result} />}
      {status === "proposed" && (
        <Section
          title="Proposed steps"
          description="Change them as you like. The agent still asks before it reaches outside."
        >
          <PlanForm {...{ id, steps, budgetUsd }} />
        </Section>
      )}
      {status !== "proposed" && steps.length > 0 && (
        <Section title="Steps">
          <StepProgress automation={automation} />
        </Section>
      )}
      <Card className="p-0">
        <Disclosure className="rounded-2xl px-4" summary={<span className="flex-1">The spec</span>}>
          <p dir="auto" className="wrap-anywhere whitespace-pre-wrap border-t p-4 text-sm">
            {automation.spec}
          </p>
        </Disclosure>
      </Card>
      <div className="flex flex-wrap gap-2">
        {isAtWork(status) && <RunControls id={id} status="running" canRetry={false} heldBecause={null} />}
        {conversationId && <LinkButton href={`/c/${conversationId}`}>Conversation</LinkButton>}
        {costMicros !== null && <LinkButton href={runPath(id)}>Run details</LinkButton>}
        <LinkButton href={`/automation?from=${id}`}>Use the spec again</LinkButton>
        <DeleteAutomation id={id} name={name} />
      </div>
    </Page>
  );
}
