import { Correlations } from "@/components/console/bandit/correlations";
import { Domains } from "@/components/console/bandit/domains";
import { ForgetRewards } from "@/components/console/bandit/forget-rewards";
import { Sparkline } from "@/components/console/charts/sparkline";
import { Stats } from "@/components/console/charts/stats";
import { ConsolePage } from "@/components/console/console-page";
import { DirectivePanel } from "@/components/console/edcm/directive-panel";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import { mean } from "@/engine/numbers";
import { readBandit, readCorrelations } from "@/lib/bandit/bandit";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("bandit");

export default async function BanditTab() {
  const caller = await pageCaller();
  const [{ enabled, domains, rewards }, correlations, settings] = await Promise.all([
    readBandit(caller),
    readCorrelations(caller, 5),
    listSettings(caller),
  ]);
  return (
    <ConsolePage tab="bandit">
      {!enabled && (
        <SwitchedOff subsystem="bandit">The bandit is off: it neither chooses nor learns.</SwitchedOff>
      )}
      {rewards.length > 0 && (
        <Stats
          stats={[
            {
              label:
                rewards.length === 1
                  ? "Reward of the last answer"
                  : `Mean reward of the last ${rewards.length} answers`,
              value: mean(rewards).toFixed(2),
              detail: (
                <Sparkline
                  values={rewards}
                  max={1}
                  threshold={0.5}
                  label="Each answer's reward, from 0 to 1"
                />
              ),
            },
          ]}
        />
      )}
      <Domains domains={domains} settings={settings} />
      <Section
        title="What went well together"
        description="The best combinations. They show what coincided, not what caused it."
      >
        <Correlations correlations={correlations} />
      </Section>
      <Section title="Tuning">
        <SettingList
          settings={settings}
          names={["banditExploration", "banditDecay", "banditEpsilon", "banditColdStart"]}
        />
        <ForgetRewards />
      </Section>
      <Section
        title="Directives"
        description="When the agent corrects course. Their history is on the EDCM tab."
      >
        <DirectivePanel settings={settings} />
      </Section>
    </ConsolePage>
  );
}
