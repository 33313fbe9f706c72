import { SlotList } from "@/components/models/slot-list";
import { SettingList } from "@/components/settings/setting-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { pageCaller } from "@/lib/http/page-caller";
import { offeredProviders } from "@/lib/model-registry/registry";
import { listSlots } from "@/lib/providers/slots";
import { listSettings } from "@/lib/settings/settings";

export const metadata = { title: "Models" };

export default async function ModelsPage() {
  const caller = await pageCaller();
  const [slots, settings, providers] = await Promise.all([
    listSlots(caller),
    listSettings(caller),
    offeredProviders(caller),
  ]);
  return (
    <Page
      title="Models"
      description="Each slot holds one model and its key. Choose between them under the message box."
      back={{ href: "/account", label: "Account" }}
    >
      <SlotList slots={slots} providers={providers} />
      <Section title="Which model does what" description="A change is saved at once.">
        <SettingList settings={settings} page="models" />
      </Section>
    </Page>
  );
}
