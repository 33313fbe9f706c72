import canonicalize from "canonicalize";

type EventType = "turn" | "metric" | "alert" | "decision" | "action_request" | "action_result" | "snapshot";

type Fact = string | number | boolean | null | undefined | readonly Fact[] | { readonly [key: string]: Fact };

/** What a feature hands in. Facts stay on the chain for good, so anything private goes in `content`. */
export interface AuditDraft {
  type: EventType;
  /** Such as `tool.started`. */
  action: string;
  actor: "user" | "agent" | "system";
  conversationId?: string;
  /** Ids of the turn, message or call that the event is about. */
  refs?: string[];
  facts?: Record<string, Fact>;
  content?: unknown;
}

/** The part of a link that is hashed. */
export interface AuditEvent {
  seq: number;
  event_id: string;
  ts: string;
  thread_id: string | null;
  actor_id: string;
  event_type: EventType;
  refs: string[];
  payload: { action: string } & Record<string, Fact>;
  content_digest: string | null;
}

export interface ChainLink {
  event: AuditEvent;
  hash: string;
  /** Both are null when there was no private content, or it has been erased. */
  salt: string | null;
  content: string | null;
}

export interface ChainPosition {
  seq: number;
  hash: string;
}

export type Sha256 = (text: string) => string;

export interface ChainPorts {
  sha256: Sha256;
  /** 32 digits. */
  randomHex(): string;
  /** ISO 8601. */
  timestamp(): string;
}

/** RFC 8785. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

export function genesis(sha256: Sha256): ChainPosition {
  return { seq: 0, hash: sha256("a0p-genesis") };
}

export function hashEvent(previousHash: string, event: AuditEvent, sha256: Sha256): string {
  return sha256(previousHash + canonicalJson(event));
}

export function extendChain(from: ChainPosition, drafts: AuditDraft[], ports: ChainPorts): ChainLink[] {
  let { seq, hash } = from;
  return drafts.map((draft) => {
    const content = draft.content === undefined ? null : JSON.stringify(draft.content);
    const salt = content === null ? null : ports.randomHex();
    const event: AuditEvent = {
      seq: ++seq,
      event_id: `evt_${ports.randomHex()}`,
      ts: ports.timestamp(),
      thread_id: draft.conversationId ?? null,
      actor_id: draft.actor,
      event_type: draft.type,
      refs: draft.refs ?? [],
      payload: { ...draft.facts, action: draft.action },
      content_digest: content === null ? null : ports.sha256(salt + content),
    };
    hash = hashEvent(hash, event, ports.sha256);
    return { event, hash, salt, content };
  });
}
