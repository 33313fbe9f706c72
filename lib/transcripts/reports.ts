import type { Scope } from "@/db/scope";
import { readingsOf, readTitles } from "@/db/stores/transcript-readings";
import { keepReport, listScans, type ScanRow } from "@/db/stores/transcript-scans";
import { countFiles, readFileNames, type SourceRow } from "@/db/stores/transcript-sources";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { type Report, sumUp } from "@/engine/transcripts/report";
import type { ReportView, ScanView, SourceView } from "@/engine/transcripts/views";
import { allSources, requireSource } from "./sources";

const iso = (time: number) => new Date(time).toISOString();

async function reportOf(scope: Scope, scan: ScanRow): Promise<Report> {
  if (scan.report) return scan.report;
  const report = await sumUp(readingsOf(scope, scan.id));
  await keepReport(scope, scan, report);
  return report;
}

function toScanView({ status, filesDigest, progress, error }: ScanRow): ScanView {
  return { status, waiting: status === "running" && filesDigest === null, progress, error };
}

async function open(scope: Scope, row: SourceRow) {
  const [{ digest, ...counts }, scans] = await Promise.all([
    countFiles(scope, row.slug),
    listScans(scope, row.slug),
  ]);
  const source: SourceView = {
    ...row,
    ...counts,
    scan: scans[0] ? toScanView(scans[0]) : null,
    summary: null,
  };
  const done = scans.find(({ status }) => status === "done");
  if (!done?.endedAt) return { source };
  const { series, passages, files, ...figures } = await reportOf(scope, done);
  const summary = {
    ...figures,
    scannedAt: done.endedAt.toISOString(),
    outdated: done.filesDigest !== digest,
  };
  return { source: { ...source, summary }, found: { ...summary, ...done.options, series, passages, files } };
}

/** The source of all imports, and then the user's own, oldest first. */
export async function listSources(scope: Scope): Promise<SourceView[]> {
  const sources: SourceView[] = [];
  for (const row of await allSources(scope)) sources.push((await open(scope, row)).source);
  return sources;
}

/** A source, with the report of the last scan that finished. */
export async function readSource(
  scope: Scope,
  slug: string,
): Promise<{ source: SourceView; report?: ReportView }> {
  const { source, found } = await open(scope, await requireSource(scope, slug));
  if (!found) return { source };
  const [titles, names] = await Promise.all([
    readTitles(
      scope,
      found.passages.map(({ conversationId }) => conversationId),
    ),
    readFileNames(
      scope,
      found.files.map(({ id }) => id),
    ),
  ]);
  const passages = found.passages.flatMap((passage) => {
    const { title, marked: untrusted = true } = titles.find(({ id }) => id === passage.conversationId) ?? {};
    return title === undefined
      ? []
      : { ...passage, at: iso(passage.at), metric: DIRECTIVES[passage.directive].metric, title, untrusted };
  });
  const files = found.files.flatMap((file) =>
    names.filter(({ id }) => id === file.id).map((name) => ({ ...file, ...name })),
  );
  const series = found.series.map((point) => ({ ...point, from: iso(point.from), to: iso(point.to) }));
  return { source, report: { slug: source.slug, name: source.name, ...found, series, passages, files } };
}

export async function exportSources(scope: Scope) {
  const sources = [];
  for (const { slug } of await allSources(scope)) sources.push(await readSource(scope, slug));
  return sources;
}
