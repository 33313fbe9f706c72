import { DIRECTIVE_NAMES } from "@/engine/edcm/directive";
import { METRIC_NAMES, METRICS, metricLabel } from "@/engine/edcm/metric";
import { type Figures, timesFired } from "./tally";
import type { PassageView, ReportView, ScanView, SourceView } from "./views";

const TOLD = { passages: 10, quotes: 3, files: 10 };

const countsOf = (figures: Figures & { conversations: number }) =>
  `conversations ${figures.conversations}, turns ${figures.turns}, flagged passages ${figures.flagged}, directives fired ${timesFired(figures)}`;

export function describeScan({ status, waiting, progress, error }: ScanView): string {
  if (status !== "running") return error ? `The last scan failed: ${error}` : "The scan has finished.";
  return waiting
    ? "A scan is waiting for an import, or for its turn."
    : `A scan is running (${Math.floor(progress * 100)}%).`;
}

export function describeSource({ slug, name, files, importing, scan, summary }: SourceView): string {
  const averages = METRIC_NAMES.flatMap((metric) => {
    const average = summary?.metrics[metric].average ?? null;
    return average === null ? [] : `${metric} ${average.toFixed(2)}`;
  });
  return [
    `- ${slug} (${JSON.stringify(name)}): files ${files}${importing > 0 ? `, ${importing} still being imported` : ""}.`,
    summary ? `Scanned ${summary.scannedAt}: ${countsOf(summary)}.` : "No report yet.",
    averages.length > 0 && `Averages: ${averages.join(", ")}.`,
    summary?.outdated && "Its files have changed since.",
    scan && scan.status !== "done" && describeScan(scan),
  ]
    .filter(Boolean)
    .join(" ");
}

function describePassage({ metric, value, at, title, evidence }: PassageView, link: string): string[] {
  return [
    `- ${metric} ${value.toFixed(2)}, ${at.slice(0, 10)}, in ${JSON.stringify(title)} (${link})`,
    ...evidence
      .slice(-TOLD.quotes)
      .map(({ actor, words, why }) => `  ${actor}: ${JSON.stringify(words)} (${why})`),
  ];
}

/** A report as the model is told it. */
export function describeReport(report: ReportView, linkTo: (passage: PassageView) => string) {
  const [passages, files] = [report.passages.slice(0, TOLD.passages), report.files.slice(0, TOLD.files)];
  const fired = DIRECTIVE_NAMES.filter((name) => report.directives[name] > 0);
  const lines = [
    `EDCM report on ${report.slug}, scanned ${report.scannedAt}: ${countsOf(report)}.`,
    report.outdated && "The source's files have changed since. Scan it again to take that in.",
    "These are signals in the wording, from 0 to 1, not judgements of meaning.",
    report.foreignTurns > 0 &&
      `Turns not in English, and so measured without the word lists: ${report.foreignTurns}.`,
    ...METRIC_NAMES.map((metric) => {
      const { average, peak, turns } = report.metrics[metric];
      const figures = `average ${average?.toFixed(2)}, peak ${peak?.toFixed(2)}, turns ${turns}`;
      return `${metricLabel(metric)}: ${turns > 0 ? figures : `not applicable, as it needs ${METRICS[metric].needs}`}`;
    }),
    `Directives that would have fired: ${fired.map((name) => `${name} × ${report.directives[name]}`).join(", ") || "none"}.`,
    passages.length > 0 && "Top flagged passages:",
    ...passages.flatMap((passage) => describePassage(passage, linkTo(passage))),
    files.length > 0 && "Files, the most flagged first:",
    ...files.map((file) => `- ${JSON.stringify(file.filename)}: ${countsOf(file)}`),
  ];
  return {
    text: lines.filter(Boolean).join("\n"),
    untrusted: passages.some(({ untrusted }) => untrusted) || files.some(({ fetched }) => fetched),
  };
}
