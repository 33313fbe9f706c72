import { Rows } from "@/components/account/rows";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { ConsolePage } from "@/components/console/console-page";
import { consoleMetadata } from "@/components/console/tabs";
import { NewSource } from "@/components/console/transcripts/new-source";
import { SourceRow } from "@/components/console/transcripts/source-row";
import { Section } from "@/components/ui/section";
import { isBusy } from "@/engine/transcripts/views";
import { pageCaller } from "@/lib/http/page-caller";
import { listSources } from "@/lib/transcripts/reports";

export const metadata = consoleMetadata("transcripts");

export default async function TranscriptsPage() {
  const sources = await listSources(await pageCaller());
  return (
    <ConsolePage tab="transcripts">
      {sources.some(isBusy) && <AutoRefresh seconds={2} />}
      <Section
        title="Sources"
        description="A source is a set of imported files, with a report of its own."
        action={<NewSource />}
      >
        <Rows>
          {sources.map((source) => (
            <SourceRow key={source.slug} source={source} />
          ))}
        </Rows>
      </Section>
    </ConsolePage>
  );
}
