import type { LogStream } from "@/engine/logs/log-entry";

export const LOG_ENTRIES_PER_PAGE = 50;

const NO_MEMORY = "It is written by the memory seeds, which this version does not have.";

/** `empty` says what would put an entry there. */
export const STREAM_WORDS: Record<LogStream, { label: string; empty: string }> = {
  master: { label: "All (master)", empty: "Send the agent a message, and its steps show here." },
  edcm: { label: "Conversations (EDCM)", empty: "Each answer adds a reading of its conversation." },
  sentinel: { label: "Safety checks (sentinel)", empty: "Each tool call adds the verdicts on it." },
  memory: { label: "Memory", empty: NO_MEMORY },
  interference: { label: "Interference", empty: NO_MEMORY },
  attribution: { label: "Attribution", empty: NO_MEMORY },
  transcripts: {
    label: "Transcripts",
    empty: "It is written by transcript scans, which this version does not have.",
  },
};
