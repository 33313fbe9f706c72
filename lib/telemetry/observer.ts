import type { AuditDraft } from "@/engine/audit/chain";
import type { AnswerPart } from "@/engine/turn/entry";
import type { RunEnd } from "@/engine/turn/turn-event";

export interface RequestBegun {
  method: string;
  /** Such as `/api/chat/{id}`. Never the path itself, which may hold a secret. */
  route: string;
  headers: Headers;
}

/** For a stream, this is when it began. */
interface RequestAnswered {
  status: number;
  ms: number;
}

/** The part of a turn that one process has run in one go. */
interface TurnRan {
  id: string;
  startedAt: number;
  parts: readonly AnswerPart[];
  end: RunEnd | "moved";
}

/** Watches a process for its operator. It is told nothing that it may pass on but names, counts and times. */
export interface Observer {
  requestBegan?(request: RequestBegun): (answered: RequestAnswered) => void;
  turnRan?(turn: TurnRan): void;
  audited?(events: readonly AuditDraft[]): void;
  /** In Prometheus's text format. */
  scrape?(): Promise<string>;
  /** The process is about to sleep or end. It never rejects. */
  flush?(): Promise<void>;
}
