import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { ToolList } from "@/components/console/tools/tool-list";
import { RuleList } from "@/components/settings/rule-list";
import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import { listRules } from "@/lib/approvals/approvals";
import { readBandit } from "@/lib/bandit/bandit";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";
import { listTools } from "@/lib/tools/list-tools";

export const metadata = consoleMetadata("tools");

export default async function ToolsTab() {
  const caller = await pageCaller();
  const [tools, { domains }, rules, settings] = await Promise.all([
    listTools(caller),
    readBandit(caller),
    listRules(caller),
    listSettings(caller),
  ]);
  const arms = domains.find(({ domain }) => domain === "tool")?.arms ?? [];
  return (
    <ConsolePage tab="tools">
      <Section
        title={`${tools.length} tools`}
        description="Most used first. Tap one to see what the model is told of it."
      >
        <ToolList tools={tools} arms={arms} />
      </Section>
      <Section title="Limits">
        <SettingList
          settings={settings}
          names={["workspaceWrites", "toolRounds", "subAgents", "commandSeconds"]}
        />
      </Section>
      <Section title="Always allowed" description="What the agent may do without asking you again.">
        <RuleList rules={rules.map(({ id, tool, target }) => ({ id, tool, target }))} />
      </Section>
    </ConsolePage>
  );
}
