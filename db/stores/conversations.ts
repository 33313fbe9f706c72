import { and, desc, eq, isNotNull, sql } from "drizzle-orm";
import type { ConversationStatus } from "@/engine/turn/chat-message";
import { prepared, preparedInsert, preparedWrite } from "../prepared";
import { conversations } from "../schema/conversations";
import { turns } from "../schema/turns";
import type { Change, Scope } from "../scope";

export type Conversation = typeof conversations.$inferSelect;

const own = ({ userId }: Pick<Scope, "userId">, id: string) =>
  and(eq(conversations.id, id), eq(conversations.userId, userId));

const status = sql<ConversationStatus>`coalesce((
  select max(case when t.status = 'waiting' then 'waiting' else 'running' end)
  from ${turns} t where t.conversation_id = ${conversations}.id), 'idle')`;

const summary = {
  id: conversations.id,
  title: conversations.title,
  status,
  updatedAt: conversations.updatedAt,
  projectId: conversations.projectId,
  private: conversations.private,
  room: conversations.room,
};

/** A turn is open that no later message has steered, so any later message waits for it. */
const holdsBack = sql<boolean>`exists (
  select from ${turns} t where t.conversation_id = ${conversations}.id and t.status <> 'queued' and not t.steered)`;

/** To the microsecond, which a `Date` cannot hold. */
const exactTime = sql<string>`to_char(${conversations.updatedAt} at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')`;

const byId = prepared((db) =>
  db
    .select()
    .from(conversations)
    .where(eq(conversations.id, sql.placeholder("id"))),
);

/** Clients choose the ids, so one can be `taken` by another user. */
export async function findConversation(
  scope: Scope,
  id: string,
): Promise<Conversation | "taken" | undefined> {
  const [conversation] = await byId(scope.db).execute({ id });
  return conversation && conversation.userId !== scope.userId ? "taken" : conversation;
}

export async function findOwnConversation(scope: Scope, id: string): Promise<Conversation | undefined> {
  const conversation = await findConversation(scope, id);
  return conversation === "taken" ? undefined : conversation;
}

export async function findConversationSummary(scope: Scope, id: string) {
  const [found] = await scope.db
    .select({
      ...summary,
      pins: conversations.pins,
      outside: conversations.outside,
      presetId: conversations.presetId,
      repo: conversations.repo,
      holdsBack,
    })
    .from(conversations)
    .where(own(scope, id));
  return found;
}

/** Under the C locale, `lower` knows only A to Z, so the word brings its own capitals. */
function titleHas(word: string) {
  const small = word.toLowerCase().replaceAll("ς", "σ");
  const letters = [...small].filter((letter) => letter.toUpperCase().length === letter.length);
  const [from, to] = [`ς${letters.join("").toUpperCase()}`, `σ${letters.join("")}`];
  return sql`strpos(translate(${conversations.title}, ${from}, ${to}), ${small}) > 0`;
}

interface ConversationFilter {
  before?: { time: string; id: string };
  projectId?: string;
  /** Each must be somewhere in the title, in either case. */
  words?: string[];
  limit: number;
}

export function listConversationSummaries(
  { db, userId }: Scope,
  { before, projectId, words = [], limit }: ConversationFilter,
) {
  const { updatedAt, id } = conversations;
  return db
    .select({ ...summary, exactTime })
    .from(conversations)
    .where(
      and(
        eq(conversations.userId, userId),
        before && sql`(${updatedAt}, ${id}) < (${before.time}::timestamptz, ${before.id})`,
        projectId ? eq(conversations.projectId, projectId) : undefined,
        ...words.map(titleHas),
      ),
    )
    .orderBy(desc(updatedAt), desc(id))
    .limit(limit);
}

/** Newest first. Without `repo`, those on any. */
export function listCodeConversations({ db, userId }: Scope, repo: string | undefined, limit: number) {
  return db
    .select({ ...summary, repo: sql<string>`${conversations.repo}` })
    .from(conversations)
    .where(
      and(
        eq(conversations.userId, userId),
        repo ? eq(conversations.repo, repo) : isNotNull(conversations.repo),
      ),
    )
    .orderBy(desc(conversations.updatedAt))
    .limit(limit);
}

/** Newest first, without those that are private or that a turn is still writing. */
export function listLatestConversations({ db, userId }: Scope, limit: number) {
  const { id, title, headId, marked, updatedAt } = conversations;
  return db
    .select({ id, title, headId, marked })
    .from(conversations)
    .where(
      and(
        eq(conversations.userId, userId),
        eq(conversations.private, false),
        eq(conversations.outside, false),
        eq(status, "idle"),
      ),
    )
    .orderBy(desc(updatedAt))
    .limit(limit);
}

const insert = preparedInsert(conversations);
const insertSpoken = preparedWrite((db, row: typeof conversations.$inferInsert) =>
  db.insert(conversations).values({ ...row, spokeAt: sql`now()` }),
);

export function insertConversation(
  change: Change,
  {
    spoke,
    ...conversation
  }: Pick<Conversation, "id" | "title" | "headId"> & {
    projectId?: string;
    private?: boolean;
    repo?: string;
    spoke?: boolean;
    room?: Conversation["room"];
  },
): void {
  change.write((spoke ? insertSpoken : insert)({ ...conversation, userId: change.userId }));
}

const setHead = preparedWrite(
  (db, row: Pick<Conversation, "id" | "userId" | "headId"> & { spoke: boolean }) => {
    const spokeAt = sql`case when ${row.spoke} then now() else ${conversations.spokeAt} end`;
    const address = sql`case when not ${row.spoke} then ${conversations.address} end`;
    return db
      .update(conversations)
      .set({ headId: row.headId, updatedAt: sql`now()`, spokeAt, address })
      .where(own(row, row.id));
  },
);

export function moveHead(change: Change, id: string, headId: string, spoke = false): void {
  change.write(setHead({ id, headId, spoke, userId: change.userId }));
}

/** Leaves the conversation's place in the list alone: nothing was said. */
export function setBranch(change: Change, id: string, branch: Pick<Conversation, "headId" | "pins">): void {
  change.write(change.db.update(conversations).set(branch).where(own(change, id)));
}

export function setPins(change: Change, id: string, pins: Conversation["pins"]): void {
  change.write(change.db.update(conversations).set({ pins }).where(own(change, id)));
}

export function setAddress(change: Change, id: string, address: Conversation["address"]): void {
  change.write(change.db.update(conversations).set({ address }).where(own(change, id)));
}

export function setPreset(change: Change, id: string, presetId: string): void {
  change.write(change.db.update(conversations).set({ presetId }).where(own(change, id)));
}

/** It counts as indexed either way, so that what was said while it was private is never added. */
export function setPrivate(change: Change, id: string, isPrivate: boolean): void {
  change.write(
    change.db.update(conversations).set({ private: isPrivate, indexed: true }).where(own(change, id)),
  );
}

export function setProject(change: Change, id: string, projectId: string | null): void {
  change.write(change.db.update(conversations).set({ projectId }).where(own(change, id)));
}

export function dropPins(
  change: Change,
  id: string,
  { messageIds, kept }: { messageIds: string[]; kept: string },
): void {
  const pins = sql`(
    select coalesce(json_agg(pin order by place), '[]') from json_array_elements(${conversations.pins}) with ordinality listed (pin, place)
    where (pin ->> 'messageId' = any(${sql.param(messageIds)}::text[]) and strpos(${kept}, pin ->> 'text') = 0) is not true)`;
  change.write(change.db.update(conversations).set({ pins }).where(own(change, id)));
}

export function setClientInstructions(change: Change, id: string, clientInstructions: string): void {
  change.write(change.db.update(conversations).set({ clientInstructions }).where(own(change, id)));
}

export function markConversation(change: Change, id: string, confidential = false): void {
  const marks = { marked: true, ...(confidential && { confidential }) };
  change.write(change.db.update(conversations).set(marks).where(own(change, id)));
}

export function setTitle(change: Change, id: string, title: string): void {
  change.write(change.db.update(conversations).set({ title, named: true }).where(own(change, id)));
}

/** Leaves a title that the user has given in the meantime. Without `title`, the first words stay. */
export function suggestTitle(change: Change, id: string, title: string | undefined): void {
  const unnamed = and(own(change, id), eq(conversations.named, false));
  change.write(change.db.update(conversations).set({ title, named: true }).where(unnamed));
}

export function removeConversation(change: Change, id: string): void {
  change.write(change.db.delete(conversations).where(own(change, id)));
}
