import type { MetricName } from "@/engine/edcm/metric";
import type { ScanOptions } from "./branch-scan";
import type { Passage } from "./passages";
import type { Report } from "./report";
import type { Figures } from "./tally";

export const SOURCE_LIMITS = {
  sources: 100,
  nameChars: 80,
  fetchedBytes: 20 * 1024 ** 2,
  fetchedUnpackedBytes: 200 * 1024 ** 2,
};

export interface ScanView {
  status: "running" | "done" | "failed";
  /** It is running, but waits for an import or for its turn. */
  waiting: boolean;
  /** From 0 to 1. */
  progress: number;
  error: string | null;
}

interface Scanned extends Figures {
  scannedAt: string;
  conversations: number;
  /** The source's files have changed since. */
  outdated: boolean;
}

export interface SourceView {
  slug: string;
  name: string;
  /** The agent named it after reading outside content. */
  untrusted: boolean;
  files: number;
  /** Those of `files` that are still being imported. */
  importing: number;
  /** The latest that was asked for. */
  scan: ScanView | null;
  /** Of the latest that finished. */
  summary: Scanned | null;
}

export interface PassageView extends Omit<Passage, "at"> {
  at: string;
  metric: MetricName;
  title: string;
  /** Its conversation is outside content, or has read some. */
  untrusted: boolean;
}

export interface ReportView extends Scanned, ScanOptions {
  slug: string;
  name: string;
  series: (Figures & { from: string; to: string })[];
  passages: PassageView[];
  files: (Report["files"][number] & { filename: string; fetched: boolean })[];
}

export const isBusy = ({ importing, scan }: SourceView) => importing > 0 || scan?.status === "running";
