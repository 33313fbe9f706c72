import { z } from "zod";
import { type ChainLink, type ChainPosition, genesis, hashEvent, type Sha256 } from "./chain";

export const FIRST_ACTION = "account.created";
/** Appended when a write finds the end of the chain tampered with, so that writing on cannot hide it. */
export const BROKEN_ACTION = "chain.broken";

const SALT_CHARS = 32;

export const signedHead = z.object({
  seq: z.int(),
  hash: z.string(),
  keyId: z.string(),
  signature: z.string(),
});

export type SignedHead = z.infer<typeof signedHead>;

export interface ChainVerdict {
  valid: boolean;
  events: number;
  /** Events whose private content is gone. */
  erased: number;
  /** The first thing found wrong. */
  problem?: string;
}

interface Evidence {
  /** In stored order. */
  links: AsyncIterable<ChainLink> | Iterable<ChainLink>;
  /** Where they begin, if not at the genesis. */
  after?: ChainPosition;
  head: SignedHead | undefined;
  /** An earlier head, kept outside the database. */
  checkpoint: SignedHead | undefined;
  isAuthentic(head: SignedHead): boolean;
  sha256: Sha256;
}

/** What the instance key signs. Naming the user stops one chain from passing as another's. */
export function headStatement(userId: string, { seq, hash }: ChainPosition): string {
  return `a0p-audit-head:${userId}:${seq}:${hash}`;
}

export async function verifyChain(evidence: Evidence): Promise<ChainVerdict> {
  let position = evidence.after ?? genesis(evidence.sha256);
  let problem: string | undefined;
  let erased = 0;
  for await (const link of evidence.links) {
    problem ??= linkProblem(position, link, evidence);
    if (link.content === null && link.event?.content_digest) erased += 1;
    position = { seq: position.seq + 1, hash: link.hash };
  }
  problem ??= endProblem(position, evidence);
  return { valid: problem === undefined, events: position.seq, erased, problem };
}

export function linkProblem(
  previous: ChainPosition,
  link: ChainLink,
  { sha256, checkpoint }: Pick<Evidence, "sha256"> & Partial<Pick<Evidence, "checkpoint">>,
) {
  const seq = previous.seq + 1;
  const { event } = link;
  if (event?.seq !== seq) return `Event ${seq} is missing or out of order.`;
  if (hashEvent(previous.hash, event, sha256) !== link.hash) return `Event ${seq} was changed.`;
  // With a salt of any length, the start of the content could be moved into it unnoticed.
  const intact = (content: string) =>
    link.salt?.length === SALT_CHARS && sha256(link.salt + content) === event.content_digest;
  if (link.content !== null && !intact(link.content)) {
    return `The content of event ${seq} was changed.`;
  }
  if (seq === 1 && event.payload?.action !== FIRST_ACTION) return "The start of the chain was replaced.";
  if (event.payload?.action === BROKEN_ACTION) return `The chain was cut or changed before event ${seq}.`;
  if (checkpoint?.seq === seq && checkpoint.hash !== link.hash) {
    return `Event ${seq} is not the one that was checkpointed.`;
  }
  return undefined;
}

function endProblem(end: ChainPosition, { head, checkpoint, isAuthentic }: Evidence) {
  if (!head) return "The signed head of the chain is missing.";
  if (!isAuthentic(head)) return "The head of the chain was not signed by this instance.";
  if (checkpoint && !isAuthentic(checkpoint)) return "The checkpoint was not signed by this instance.";
  const signed = Math.max(head.seq, checkpoint?.seq ?? 0);
  if (end.seq < signed) return `The chain was cut off: it ends at event ${end.seq} of ${signed}.`;
  if (end.seq !== head.seq || end.hash !== head.hash) return "The chain does not end at its signed head.";
  return undefined;
}
