/** The seven streams, each with the name of its JSON Lines file. */
export const LOG_FILES = {
  master: "a0p-master.jsonl",
  edcm: "edcm-metrics.jsonl",
  memory: "memory-tensor.jsonl",
  sentinel: "sentinel-memory.jsonl",
  interference: "memory-interference.jsonl",
  attribution: "memory-attribution.jsonl",
  transcripts: "transcripts.jsonl",
};

export type LogStream = keyof typeof LOG_FILES;

export const LOG_STREAMS = Object.keys(LOG_FILES) as LogStream[];

/** What a subsystem hands in. */
export interface LogDraft {
  /** Its own stream, if it has one. Everything also goes to `master`. */
  stream?: Exclude<LogStream, "master">;
  subsystem: string;
  event: string;
  /** One line in plain words, which the console shows and the rest opens under. */
  summary: string;
  data?: Record<string, unknown>;
  /** The entry is deleted with this conversation. */
  conversationId?: string;
  /** Milliseconds since 1970, if it did not happen just now. */
  at?: number;
}

/** As it is read. `timestamp`, `stream`, `subsystem`, `event` and `data` are a line of the stream's file. */
export interface LogEntry {
  /** Rises with each entry; as `before` or `after`, it pages. */
  id: number;
  timestamp: string;
  stream: LogStream;
  subsystem: string;
  event: string;
  summary: string;
  conversationId: string | null;
  data: Record<string, unknown>;
}
