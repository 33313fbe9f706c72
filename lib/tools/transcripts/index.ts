import { fetchTranscriptUrl } from "./fetch-transcript-url";
import { getTranscriptReport, scanTranscriptSource } from "./report-tools";
import { createTranscriptSource, listTranscriptSources } from "./source-tools";

export const transcriptTools = [
  listTranscriptSources,
  createTranscriptSource,
  scanTranscriptSource,
  getTranscriptReport,
  fetchTranscriptUrl,
];
