import Link from "next/link";
import { VerifyChain } from "@/components/audit/verify-chain";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { Sparkline } from "@/components/console/charts/sparkline";
import { Stats } from "@/components/console/charts/stats";
import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { AtWork } from "@/components/console/workflow/at-work";
import { EngineParts } from "@/components/console/workflow/engine-parts";
import { RunList } from "@/components/runs/run-list";
import { EmergencyStopControl } from "@/components/settings/emergency-stop-control";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { counted } from "@/components/why/format";
import { readWorkflow } from "@/lib/console/workflow";
import { pageCaller } from "@/lib/http/page-caller";

export const metadata = consoleMetadata("workflow");

export default async function WorkflowTab() {
  const caller = await pageCaller();
  const { settings, halted, turns, runs, hours, chain } = await readWorkflow(caller);
  const total = (of: "calls" | "failed") => hours.reduce((sum, hour) => sum + hour[of], 0);
  const has = (wanted: string) => turns.some(({ status }) => status === wanted);
  const isAtWork = has("running") || runs.some((run) => !run.waitsForUser && !run.heldBecause);
  const isWaiting = has("waiting") || runs.length > 0;
  const state = halted ? "Stopped" : isAtWork ? "At work" : isWaiting ? "Waiting" : "Idle";
  return (
    <ConsolePage tab="workflow">
      <AutoRefresh seconds={5} />
      <Stats
        stats={[
          { label: "The agent is", value: state },
          { label: "Model errors, 24 h", value: total("failed").toLocaleString("en") },
          {
            label: "Model calls, 24 h",
            value: total("calls").toLocaleString("en"),
            detail: (
              <Sparkline
                values={hours.map(({ calls }) => calls)}
                label="Model calls in each of the last 24 hours"
              />
            ),
          },
        ]}
      />
      {(turns.length > 0 || runs.length === 0) && (
        <Section title="Now">
          <AtWork turns={turns} />
        </Section>
      )}
      {runs.length > 0 && (
        <Section title="In the background">
          <RunList runs={runs} />
        </Section>
      )}
      <Section title="Parts of the engine">
        <EngineParts settings={settings} />
      </Section>
      <Section title="Emergency stop">
        <EmergencyStopControl forEverybody={caller.user.role === "owner"} />
      </Section>
      <Section title="The record (audit chain)">
        <Card className="flex flex-col gap-3">
          <p className="text-muted-foreground text-sm">
            It holds {counted(chain.events, "event")}, and{" "}
            {chain.signed ? (
              "its end bears this server's signature."
            ) : (
              <strong className="text-destructive">its end does not match its signature.</strong>
            )}{" "}
            Verify checks all of it, and the{" "}
            <Link href="/account/audit" className="text-primary underline underline-offset-4">
              audit log
            </Link>{" "}
            shows it.
          </p>
          <VerifyChain />
        </Card>
      </Section>
    </ConsolePage>
  );
}
