import { cookies } from "next/headers";
import { EmergencyStopControl } from "@/components/settings/emergency-stop-control";
import { RuleList } from "@/components/settings/rule-list";
import { SettingList } from "@/components/settings/setting-list";
import { parseTheme, THEME_COOKIE } from "@/components/theme/theme";
import { ThemePicker } from "@/components/theme/theme-picker";
import { Card } from "@/components/ui/card";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { listRules } from "@/lib/approvals/approvals";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Agent settings" };

export default async function AgentSettingsPage() {
  const caller = await pageCaller();
  const [settings, rules, jar] = await Promise.all([listSettings(caller), listRules(caller), cookies()]);
  return (
    <Page title="Agent settings" back={{ href: "/account", label: "Account" }}>
      <Section title="Limits and habits" description="A change is saved at once.">
        <SettingList settings={settings} />
      </Section>
      <Section title="Always allowed" description="What the agent may do without asking you again.">
        <RuleList rules={rules.map(({ id, tool, target }) => ({ id, tool, target }))} />
      </Section>
      <Section title="Emergency stop">
        <EmergencyStopControl forEverybody={caller.user.role === "owner"} />
      </Section>
      <Section title="This device">
        <Card>
          <ThemePicker theme={parseTheme(jar.get(THEME_COOKIE)?.value)} />
        </Card>
      </Section>
    </Page>
  );
}
