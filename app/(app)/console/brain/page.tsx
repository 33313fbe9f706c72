import { PresetList } from "@/components/console/brain/preset-list";
import { RegistryList } from "@/components/console/brain/registry-list";
import { ConsolePage } from "@/components/console/console-page";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import { listPresets } from "@/lib/brain/presets";
import { pageCaller } from "@/lib/http/page-caller";
import { listRegistry } from "@/lib/model-registry/registry";
import { listSlots } from "@/lib/providers/slots";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("brain");

export default async function BrainTab() {
  const caller = await pageCaller();
  const [presets, slots, settings, registry] = await Promise.all([
    listPresets(caller),
    listSlots(caller),
    listSettings(caller),
    listRegistry(caller),
  ]);
  return (
    <ConsolePage tab="brain">
      {settings.some(({ name, value }) => name === "synthesis" && !value) && (
        <SwitchedOff subsystem="synthesis">
          Synthesis is off: your presets are kept, and one model answers.
        </SwitchedOff>
      )}
      <PresetList presets={presets} slots={slots.map(({ slot, label, ready }) => ({ slot, label, ready }))} />
      <Section title="Timeout">
        <SettingList settings={settings} names={["synthesisSeconds"]} />
      </Section>
      <RegistryList entries={registry.filter(({ own }) => own)} />
    </ConsolePage>
  );
}
