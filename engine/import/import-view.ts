import type { ImportFormat, ImportProblem } from "./conversation";

export interface ImportCounts {
  /** Conversations that are new, or have gained messages. */
  imported: number;
  /** Those of `imported` that were there already, and have gained messages. */
  grown: number;
  /** Conversations that were there already, or are empty. */
  skipped: number;
  failed: number;
  /** Messages that were added, on all branches. */
  messages: number;
}

export interface ImportView extends ImportCounts {
  id: string;
  filename: string;
  size: number;
  status: "running" | "done" | "failed";
  /** It is running, but has yet to be taken up. */
  waiting: boolean;
  cancelled: boolean;
  /** From 0 to 1. */
  progress: number;
  formats: ImportFormat[];
  /** Why the import as a whole failed. */
  error: string | null;
  problems: ImportProblem[];
  createdAt: string;
}

/** Leads an answer that no turn wrote, and so has no rounds, cost or events: an imported one, or a discovery's opening. */
export interface ImportedPart {
  type: "imported";
  from: ImportFormat | "heartbeat";
  /** It was written after reading outside content. */
  untrusted?: boolean;
}
