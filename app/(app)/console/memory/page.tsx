import { ConsolePage } from "@/components/console/console-page";
import { Attribution } from "@/components/console/memory/attribution";
import { DriftWarnings } from "@/components/console/memory/drift-warnings";
import { InterferenceAlerts } from "@/components/console/memory/interference-alerts";
import { OtherMemory } from "@/components/console/memory/other-memory";
import { ProjectionMaps } from "@/components/console/memory/projection-maps";
import { SeedCard } from "@/components/console/memory/seed-card";
import { SeedsFile } from "@/components/console/memory/seeds-file";
import { SentinelAudit } from "@/components/console/memory/sentinel-audit";
import { Snapshots } from "@/components/console/memory/snapshots";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { SettingList } from "@/components/settings/setting-list";
import { Section } from "@/components/ui/section";
import { pageCaller } from "@/lib/http/page-caller";
import { listSnapshots } from "@/lib/seeds/snapshots";
import { readSeeds } from "@/lib/seeds/state";
import { listSettings } from "@/lib/settings/settings";

export const metadata = consoleMetadata("memory");

export default async function MemoryTab() {
  const caller = await pageCaller();
  const view = await readSeeds(caller);
  const [snapshots, settings] = await Promise.all([listSnapshots(caller), listSettings(caller)]);
  return (
    <ConsolePage tab="memory">
      {!view.enabled && (
        <SwitchedOff subsystem="memoryInjection">
          The seeds are off: they keep what they hold, learn nothing, and reach no answer.
        </SwitchedOff>
      )}
      <OtherMemory />
      <DriftWarnings seeds={view.seeds.filter(({ drift }) => drift !== null)} />
      <Section
        title="The 11 seeds"
        description="Your preferences and pinned seeds go into every answer, and the others where they bear on your message. Old lines make way for new ones, unless the seed is pinned."
      >
        {view.seeds.map((seed) => (
          <SeedCard key={seed.index} seed={seed} />
        ))}
      </Section>
      <Attribution view={view} />
      <SentinelAudit view={view} />
      <InterferenceAlerts view={view} />
      <Snapshots snapshots={snapshots} />
      <SeedsFile />
      <Section title="Tuning" description="A change is saved at once, and holds from the next answer.">
        <SettingList settings={settings} page="memoryInjection" />
      </Section>
      <ProjectionMaps projections={view.projections} />
    </ConsolePage>
  );
}
