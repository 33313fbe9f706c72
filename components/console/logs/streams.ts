import type { LogStream } from "@/engine/logs/log-entry";

export const LOG_ENTRIES_PER_PAGE = 50;

/** `empty` says what would put an entry there. */
export const STREAM_WORDS: Record<LogStream, { label: string; empty: string }> = {
  master: { label: "All (master)", empty: "Send the agent a message, and its steps show here." },
  edcm: { label: "Conversations (EDCM)", empty: "Each answer adds a reading of its conversation." },
  sentinel: {
    label: "Safety checks (sentinel)",
    empty: "Each tool call and each memory seed in an answer adds the verdicts on it.",
  },
  memory: { label: "Memory", empty: "Each change to a memory seed, and each snapshot, adds an entry." },
  interference: {
    label: "Interference",
    empty: "Two memory seeds that pull against each other add an entry.",
  },
  attribution: {
    label: "Attribution",
    empty: "Each answer that is told of a memory seed adds their shares.",
  },
  transcripts: {
    label: "Transcripts",
    empty: "Each scan of transcripts adds an entry, and so does each conversation that it flags.",
  },
};
