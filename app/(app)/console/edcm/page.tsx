import { ConsolePage } from "@/components/console/console-page";
import { DirectivePanel } from "@/components/console/edcm/directive-panel";
import { Firings } from "@/components/console/edcm/firings";
import { MetricHistory } from "@/components/console/edcm/metric-history";
import { Operators } from "@/components/console/edcm/operators";
import { PasteForm } from "@/components/console/edcm/paste-form";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import { readEdcmHistory } from "@/lib/edcm/edcm";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("edcm");

export default async function EdcmTab() {
  const caller = await pageCaller();
  const [{ snapshots, firings }, settings] = await Promise.all([
    readEdcmHistory(caller),
    listSettings(caller),
  ]);
  const { user, assistant } = snapshots.findLast(({ after }) => after)?.operators ?? {};
  const isOff = (wanted: string) => settings.some(({ name, value }) => name === wanted && !value);
  return (
    <ConsolePage tab="edcm">
      {(isOff("edcmReadings") || isOff("edcmDirectives")) && (
        <SwitchedOff subsystem="edcmDirectives">
          {isOff("edcmReadings")
            ? "Measuring is off, so no directive fires."
            : "Directives are off: conversations are measured, and the model is told nothing."}
        </SwitchedOff>
      )}
      <MetricHistory snapshots={snapshots} />
      <Section title="Course corrections" description="The directives that fired, and what came of each.">
        <Firings firings={firings} />
      </Section>
      {user && assistant && (
        <Section
          title="Ways of speaking (operator vectors)"
          description="The mix of small words, such as “not”, “if” and “why”, in your latest conversation."
        >
          <Operators
            speakers={[
              { actor: "You", role: "person", vector: user },
              { actor: "Agent", role: "agent", vector: assistant },
            ]}
          />
        </Section>
      )}
      <Section
        title="Measure any conversation"
        description="Nothing that you paste is stored, or sent to a model."
      >
        <PasteForm />
      </Section>
      <Section
        title="Directives"
        description="Each fires when its metric reaches the threshold, for one answer."
      >
        <DirectivePanel settings={settings} />
        <SettingList settings={settings} names={["edcmWindow"]} />
      </Section>
    </ConsolePage>
  );
}
