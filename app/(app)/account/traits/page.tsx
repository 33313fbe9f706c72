import { SettingList } from "@/components/settings/setting-list";
import { TraitList } from "@/components/traits/trait-list";
import { Page } from "@/components/ui/page";
import { Section } from "@/components/ui/section";
import { pageCaller } from "@/lib/http/page-caller";
import { listSettings } from "@/lib/settings/settings";
import { listTraits } from "@/lib/traits/traits";

export const metadata = { title: "Persona and traits" };

export default async function TraitsPage() {
  const caller = await pageCaller();
  const [traits, settings] = await Promise.all([listTraits(caller), listSettings(caller)]);
  return (
    <Page
      title="Persona and traits"
      description="The persona is who the agent is. A trait adjusts it to you, such as “Prefers short answers”."
      back={{ href: "/account", label: "Account" }}
    >
      <TraitList traits={traits} />
      <Section title="Persona and settings">
        <SettingList settings={settings} page="traits" />
      </Section>
    </Page>
  );
}
