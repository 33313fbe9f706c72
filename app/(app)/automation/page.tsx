import { AutomationList } from "@/components/automation/automation-list";
import { SpecForm } from "@/components/automation/spec-form";
import { draftKey } from "@/components/chat/composer/draft";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { BACK_TO_CHAT, Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { isAtWork } from "@/engine/automation/automation";
import { listAutomations, readAutomation } from "@/lib/automation/automations";
import { pageCaller } from "@/lib/http/page-caller";
import { readNameOptions } from "@/lib/settings/name-options";

export const metadata = { title: "Automation" };

export default async function AutomationPage({
  searchParams,
}: {
  searchParams: Promise<{ from?: unknown }>;
}) {
  const caller = await pageCaller();
  const [automations, { slots }, { from }] = await Promise.all([
    listAutomations(caller),
    readNameOptions(caller),
    searchParams,
  ]);
  const earlier = automations.find(({ id }) => id === from);
  const spec = earlier && (await readAutomation(caller, earlier.id)).spec;
  return (
    <Page
      title="Automation"
      back={BACK_TO_CHAT}
      description="Give the agent a spec. It plans the steps, you confirm them, and it carries them out while you are away."
    >
      {automations.some(({ status }) => isAtWork(status)) && <AutoRefresh seconds={3} />}
      <SpecForm
        key={earlier?.id}
        draftKey={draftKey(caller.userId, "automation:spec")}
        spec={spec}
        slots={slots}
      />
      {automations.length > 0 && (
        <Section title="Your automations">
          <AutomationList automations={automations} />
        </Section>
      )}
    </Page>
  );
}
