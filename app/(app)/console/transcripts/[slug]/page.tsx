import { unescape as decodePercents } from "node:querystring";
import { showNotFound } from "@/app/(app)/(chat)/page-data";
import { AutoRefresh } from "@/components/console/auto-refresh";
import { SOURCES_PAGE } from "@/components/console/transcripts/addresses";
import { DeleteSource } from "@/components/console/transcripts/delete-source";
import { ReportSections } from "@/components/console/transcripts/report-sections";
import { ScanCard } from "@/components/console/transcripts/scan-card";
import { SourceFiles } from "@/components/console/transcripts/source-files";
import { Page } from "@/components/ui/page";
import { ALL_IMPORTS } from "@/engine/transcripts/slug";
import { isBusy } from "@/engine/transcripts/views";
import { pageCaller } from "@/lib/http/page-caller";
import { listFiles } from "@/lib/transcripts/files";
import { readSource } from "@/lib/transcripts/reports";

export const metadata = { title: "Transcripts" };

export default async function SourcePage({ params }: { params: Promise<{ slug: string }> }) {
  const caller = await pageCaller();
  // Next decodes the parameters of a route, but not those of a page.
  const slug = decodePercents((await params).slug);
  const [{ source, report }, files, others] = await Promise.all([
    readSource(caller, slug),
    listFiles(caller, slug),
    listFiles(caller, slug, false),
  ]).catch(showNotFound);
  return (
    <Page title={source.name} back={{ href: SOURCES_PAGE, label: "Transcripts" }}>
      {isBusy(source) && <AutoRefresh seconds={1} />}
      {(source.files > 0 || source.scan) && <ScanCard source={source} />}
      {report && <ReportSections report={report} />}
      <SourceFiles source={source} files={files} others={others} />
      {source.slug !== ALL_IMPORTS.slug && <DeleteSource slug={source.slug} name={source.name} />}
    </Page>
  );
}
