import { HeatMap } from "@/components/console/charts/heat-map";
import { ConsolePage } from "@/components/console/console-page";
import { ParallelView } from "@/components/console/s17/parallel-view";
import { PhoneSync } from "@/components/console/s17/phone-sync";
import { Projections } from "@/components/console/s17/projections";
import { RhythmCard } from "@/components/console/s17/rhythm-card";
import { SerialView } from "@/components/console/s17/serial-view";
import { SwitchedOff } from "@/components/console/switched-off";
import { consoleMetadata } from "@/components/console/tabs";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/section";
import { pageCaller } from "@/lib/http/page-caller";
import { readSubCore } from "@/lib/subcore/subcore";

export const metadata = consoleMetadata("s17");

const HALF_LIVES = ["½", "1", "2", "4", "8", "16", "32"];

export default async function S17Tab() {
  const caller = await pageCaller();
  const view = await readSubCore(caller);
  const { enabled, seeds, memory } = view;
  return (
    <ConsolePage tab="s17">
      {enabled ? (
        <RhythmCard view={view} />
      ) : (
        <SwitchedOff subsystem="subcore">
          The rhythm watch is off: nothing is counted, and no burst makes a sub-agent ask.
        </SwitchedOff>
      )}
      <Section title="The 17 seeds" description="Each follows one kind of activity, in beats of 30 seconds.">
        <Projections serial={<SerialView view={view} />} parallel={<ParallelView view={view} />} />
        {enabled && <PhoneSync userId={caller.userId} />}
      </Section>
      <Section
        title="What they remember"
        description="Each seed over seven spans, by the minutes in which each fades to half."
      >
        <Card>
          <HeatMap
            label="The state of each seed, from its shortest span to its longest"
            columns={HALF_LIVES}
            rows={seeds.map(({ name, index }) => ({ name, values: memory.states[index] ?? [] }))}
            scale={[0, Math.max(0.25, ...memory.states.flat())]}
          />
        </Card>
      </Section>
    </ConsolePage>
  );
}
