import { and, asc, desc, eq, gt, isNotNull, isNull, lt, lte, sql } from "drizzle-orm";
import {
  type AuditDraft,
  type ChainLink,
  type ChainPorts,
  type ChainPosition,
  extendChain,
  genesis,
} from "@/engine/audit/chain";
import { BROKEN_ACTION, type SignedHead } from "@/engine/audit/verify-chain";
import { prepared, preparedInsert, preparedWrite } from "../prepared";
import { auditEvents, auditHeads, signingKeys } from "../schema/audit";
import type { Change, Queries, Scope } from "../scope";
import { type Subscription, subscriptionsOf } from "./bridge-outbox";

/** Hashes and signs for the chain, with a key that the database never sees. */
export interface Notary extends ChainPorts {
  sign(userId: string, position: ChainPosition): SignedHead;
  isAuthentic(userId: string, head: SignedHead): boolean;
  committed(userId: string, head: SignedHead): void;
}

interface ChainEnd {
  head: SignedHead | undefined;
  last: ChainPosition | undefined;
  /** The bridge's receivers, which follow what is appended. */
  subscriptions?: Subscription[];
}

const ofUser = eq(auditEvents.userId, sql.placeholder("userId"));
const PAGE = 1000;

const chainEnd = prepared((db) => {
  const { seq, hash, keyId, signature } = auditHeads;
  const head = db
    .select({ seq, hash, keyId, signature })
    .from(auditHeads)
    .where(eq(auditHeads.userId, sql.placeholder("userId")))
    .as("head");
  const last = db
    .select({ seq: auditEvents.seq, hash: auditEvents.hash })
    .from(auditEvents)
    .where(ofUser)
    .orderBy(desc(auditEvents.seq))
    .limit(1)
    .as("last");
  return db
    .select({
      head: { seq: head.seq, hash: head.hash, keyId: head.keyId, signature: head.signature },
      last: { seq: last.seq, hash: last.hash },
      subscriptions: subscriptionsOf(sql.placeholder("userId")),
    })
    .from(head)
    .fullJoin(last, sql`true`);
});

export async function readChainEnd({ db, userId }: Scope): Promise<ChainEnd> {
  const [end] = await chainEnd(db).execute({ userId });
  return {
    head: end?.head ?? undefined,
    last: end?.last ?? undefined,
    subscriptions: end?.subscriptions ?? undefined,
  };
}

export function isIntact({ head, last }: ChainEnd, userId: string, notary: Notary): boolean {
  if (!head || !last) return !head && !last;
  return head.seq === last.seq && head.hash === last.hash && notary.isAuthentic(userId, head);
}

const insertLink = preparedInsert(auditEvents);
const putHead = preparedWrite((db, { userId, ...head }: typeof auditHeads.$inferInsert) =>
  db
    .insert(auditHeads)
    .values({ userId, ...head })
    .onConflictDoUpdate({ target: auditHeads.userId, set: head }),
);

export function appendToChain(change: Change, end: ChainEnd, drafts: AuditDraft[], notary: Notary) {
  const { userId } = change;
  const found: AuditDraft[] = isIntact(end, userId, notary)
    ? []
    : [{ type: "alert", action: BROKEN_ACTION, actor: "system", facts: { signedSeq: end.head?.seq } }];
  const from = end.last ?? genesis(notary.sha256);
  const links = extendChain(from, [...found, ...drafts], notary);
  const head = notary.sign(userId, { seq: from.seq + links.length, hash: links.at(-1)?.hash ?? from.hash });
  for (const link of links) {
    change.write(insertLink({ ...link, userId, seq: link.event.seq, conversationId: link.event.thread_id }));
  }
  change.write(putHead({ userId, ...head }));
  return { head, links };
}

/** The chain from its start, or from after `afterSeq`, to `throughSeq`, a page at a time. */
export async function* readChain(
  { db, userId }: Scope,
  throughSeq: number,
  afterSeq = Number.MIN_SAFE_INTEGER,
): AsyncIterable<ChainLink> {
  for (let after = afterSeq; ; ) {
    const page = await db
      .select()
      .from(auditEvents)
      .where(
        and(eq(auditEvents.userId, userId), gt(auditEvents.seq, after), lte(auditEvents.seq, throughSeq)),
      )
      .orderBy(asc(auditEvents.seq))
      .limit(PAGE);
    yield* page;
    const last = page.at(-1);
    if (!last || page.length < PAGE) return;
    after = last.seq;
  }
}

export async function readHashAt({ db, userId }: Scope, seq: number): Promise<string | undefined> {
  const [link] = await db
    .select({ hash: auditEvents.hash })
    .from(auditEvents)
    .where(and(eq(auditEvents.userId, userId), eq(auditEvents.seq, seq)));
  return link?.hash;
}

/** Newest first. */
export function listAuditEvents({ db, userId }: Scope, page: { before?: number; limit: number }) {
  const { event, hash, salt, content } = auditEvents;
  return db
    .select({ event, hash, salt, content })
    .from(auditEvents)
    .where(
      and(
        eq(auditEvents.userId, userId),
        page.before === undefined ? undefined : lt(auditEvents.seq, page.before),
      ),
    )
    .orderBy(desc(auditEvents.seq))
    .limit(page.limit);
}

export function eraseAuditContent(change: Change, conversationId: string, naming?: readonly string[]): void {
  change.write(
    change.db
      .update(auditEvents)
      .set({ salt: null, content: null })
      .where(
        and(
          eq(auditEvents.userId, change.userId),
          eq(auditEvents.conversationId, conversationId),
          isNotNull(auditEvents.content),
          naming && sql`(${auditEvents.event} -> 'refs')::jsonb ?| ${sql.param(naming)}::text[]`,
        ),
      ),
  );
}

/** As `eraseAuditContent`, for events of these actions that belong to no conversation. */
export function eraseAuditContentOf({ db, userId, write }: Change, actions: readonly string[]): void {
  const isOneOf = sql`${auditEvents.event} -> 'payload' ->> 'action' = any(${sql.param(actions)}::text[])`;
  const held = and(isNull(auditEvents.conversationId), isNotNull(auditEvents.content), isOneOf);
  write(
    db
      .update(auditEvents)
      .set({ salt: null, content: null })
      .where(and(eq(auditEvents.userId, userId), held)),
  );
}

/** The keys that something in the database may be sealed or signed with. */
export async function keysInUse(db: Queries): Promise<string[]> {
  // Through JSON, since the doctor also asks a database that is older than the column.
  const isInUse = sql`to_jsonb(${signingKeys}) ->> 'retired_at' is null`;
  const rows = await db.select({ id: signingKeys.id }).from(signingKeys).where(isInUse);
  return rows.map(({ id }) => id);
}

/** Registers the key. False if the database is in use with one that is neither this nor the second. */
export async function claimSigningKey(
  db: Queries,
  key: { id: string; publicKey: string },
  secondId?: string,
): Promise<boolean> {
  const inUse = await keysInUse(db);
  if (inUse.some((id) => id !== key.id && id !== secondId)) return false;
  if (!inUse.includes(key.id))
    await db
      .insert(signingKeys)
      .values(key)
      .onConflictDoUpdate({ target: signingKeys.id, set: { retiredAt: null } });
  return true;
}

export async function retireKey(db: Queries, id: string): Promise<void> {
  await db.update(signingKeys).set({ retiredAt: sql`now()` }).where(eq(signingKeys.id, id));
}
