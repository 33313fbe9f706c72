import type { AuditDraft } from "@/engine/audit/chain";
import type { Preset, Stage } from "@/engine/brain/preset";
import type { Budget } from "@/engine/budget/budget";
import type { Charge, Hold } from "@/engine/budget/ledger";
import type { Brief } from "@/engine/context/brief";
import type { FileContent } from "@/engine/context/entry-messages";
import type { SizedEntry } from "@/engine/context/history-bounds";
import type { Lookup } from "@/engine/guidance/at-hand";
import type { TurnsEngineState } from "@/engine/guidance/engine-state";
import type { HookPorts } from "@/engine/hooks/hook";
import type { Model } from "@/engine/model/model";
import type { ModelDoorPorts } from "@/engine/model/model-door";
import type { Situation } from "@/engine/policy/sentinels";
import { noticeAloud } from "@/engine/resolver/in-room";
import type { PlaceRecord } from "@/engine/resolver/place-record";
import type { Settings } from "@/engine/settings/registry";
import type { Redactor } from "@/engine/text/redact";
import type { Tool } from "@/engine/tools/tool";
import type { ApprovalRequest, Notice } from "./chat-message";
import type { AnswerPart, Entry, FilePart, Summary } from "./entry";
import type { TurnEvent } from "./turn-event";

/** What a turn stores besides its answer. Each commits together with the events around it. */
export type TurnRecord =
  | { kind: "audit"; draft: AuditDraft }
  | { kind: "charge"; charge: Charge }
  | { kind: "release"; hold: Hold }
  /** Drops the rules that were pinned from these messages, but for those that `kept` still says. */
  | { kind: "unpin"; messageIds: string[]; kept: string }
  | { kind: "summary"; summary: Summary }
  | { kind: "output"; output: { id: string; text: string; untrusted: boolean; fetched: boolean } }
  | { kind: "approval"; request: ApprovalRequest; tool: string; input: unknown; summary: string }
  | { kind: "marked"; confidential?: boolean }
  /** The answer tells of the rhythm break, so no later one will. */
  | { kind: "told" }
  /** Memory may learn nothing from the turn. */
  | { kind: "forgotten" };

export interface Journal {
  /** The answer so far. */
  readonly parts: readonly AnswerPart[];
  /** Reaches listeners at once, and the database within 250 ms. */
  emit(event: TurnEvent): void;
  record(record: TurnRecord): void;
  /** Resolves once everything so far is on disk. Rejects if this process no longer holds the turn. */
  commit(): Promise<void>;
}

/** One run of a turn: all that the loop knows, and all that it can do. */
export interface Turn<ToolContext = unknown> extends ModelDoorPorts {
  id: string;
  conversationId: string;
  /** Oldest first, ending with the message to answer. */
  history: readonly SizedEntry[];
  /** The newest summary, which the turn may replace. It covers all before `history`, and perhaps some of it. */
  summarised: { latest: Summary | undefined };
  /** There are earlier entries than `history` that no summary covers. */
  hasEarlier: boolean;
  brief: Brief;
  /** For its guidance to keep. */
  place?: PlaceRecord;
  /** `agent`: a sub-agent's, which runs on the slot for background work and is never summarised. Nor is a `stage`. */
  cause: "chat" | "agent" | "stage";
  /** Absent for a plain turn. Undefined if the preset that was asked for is gone. */
  findPreset?(): Promise<Preset | undefined>;
  /** For a stage before the last: which it is, and the answer that it works for. */
  staged?: { stage: Stage; answer: readonly AnswerPart[] };
  /** For a sub-agent: the turn that handed it its task, and the call that did. */
  parent?: { turn: Turn<ToolContext>; callId: string };
  /** Absent for a user who has none. */
  hooks?: HookPorts;
  settings: Settings;
  /** As it stood when the run began. */
  engineState: TurnsEngineState;
  /** Absent for a turn that draws on no memory. */
  lookup?: Lookup;
  /** The slots that are ready, and the one that the user picked, if any. The router chooses for each call. */
  models: readonly Model[];
  askedSlot: string | null;
  /** As it stood at the last reservation. */
  budget(): Budget;
  tools: readonly Tool<ToolContext>[];
  journal: Journal;
  /** Aborts on Stop. */
  signal: AbortSignal;
  redact: Redactor;
  /** A newer message is waiting to take over. */
  isSteered(): boolean;
  /** For a process that has to go. Once it `isDue`, no round begins, and `take` is called when all have come to rest. */
  relief?: { isDue(): boolean; take(): void };
  /** Read afresh before tools run, so that a revoked rule or a new setting counts at once. */
  readPolicy(also: { engine: boolean }): Promise<Omit<Situation, "entries" | "redact">>;
  readFile(part: FilePart, asText?: boolean): Promise<FileContent | undefined>;
  toolContext(signal: AbortSignal, caller: Turn<ToolContext>, callId: string): ToolContext;
  newId(): string;
  reportFault(error: unknown): void;
  /** Names the cause, if it lies outside a0p. */
  explainFault?(error: unknown): string | undefined;
}

/** Enough of a turn to add to its answer. */
export type Writer = Pick<Turn, "id" | "conversationId" | "journal"> & { brief?: Pick<Brief, "room"> };

export function addPart({ journal }: Writer, part: AnswerPart): number {
  const at = journal.parts.length;
  journal.emit({ type: "put", at, part });
  return at;
}

export function audit(turn: Writer, draft: Omit<AuditDraft, "conversationId">): void {
  const refs = [turn.id, ...(draft.refs ?? [])];
  turn.journal.record({ kind: "audit", draft: { ...draft, refs, conversationId: turn.conversationId } });
}

/** The hmmm rule: shown where it happened, and put on the chain. The same notice is given once a turn. */
export function giveNotice(turn: Writer, notice: Notice): void {
  const shown = turn.brief?.room ? noticeAloud(notice) : notice;
  if (!shown || turn.journal.parts.some((part) => part.type === "notice" && part.text === shown.text)) return;
  addPart(turn, { type: "notice", ...shown });
  const action = notice.level === "hmmm" ? "hmmm" : "turn.error";
  audit(turn, { type: "alert", action, actor: "system", facts: { code: notice.code }, content: notice.text });
}

export function hasNotice({ journal }: { journal: Pick<Journal, "parts"> }, code: string): boolean {
  return journal.parts.some((part) => part.type === "notice" && part.code === code);
}

export function entriesOf(turn: Pick<Turn, "id" | "history"> & { journal: Pick<Journal, "parts"> }): Entry[] {
  return [...turn.history, { id: turn.id, role: "assistant", parts: [...turn.journal.parts], outcome: null }];
}
