import type { Scope } from "@/db/scope";
import { readTree } from "@/db/stores/branches";
import type { Conversation } from "@/db/stores/conversations";
import { listConversationsAfter, readEntries, type StoredEntry } from "@/db/stores/export";
import { wordsOf } from "@/engine/brain/findings";
import { isStagePart } from "@/engine/brain/parts";
import { asksToForget } from "@/engine/memory/memorable";
import { viewPins } from "@/engine/pins/pins";
import type { Redactor } from "@/engine/text/redact";
import { redactJson } from "@/engine/text/redact-json";
import { isRoundPart, isToolPart, textOf } from "@/engine/turn/entry";
import { holdsOutside } from "@/engine/turn/outside-content";
import { pathTo, type TreeNode } from "@/engine/turn/tree";

const CONVERSATIONS_AT_ONCE = 200;
const ENTRIES_AT_ONCE = 50;

const unlessEmpty = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

function toMessage(entry: StoredEntry) {
  const { id, parentId, role, name, sourceId, parts, forgotten, createdAt } = entry;
  const answer = entry.role === "assistant" ? entry.parts : [];
  const files = parts.flatMap((part) => (part.type === "file" ? part : []));
  return {
    id,
    role,
    name: name ?? undefined,
    content: textOf(parts),
    quoted: parts.find((part) => part.type === "quote")?.text,
    createdAt: createdAt.toISOString(),
    parentId,
    sourceId: sourceId ?? undefined,
    model: answer.findLast(isRoundPart)?.model,
    untrusted: holdsOutside(entry) || undefined,
    forgotten: forgotten || asksToForget(answer) || undefined,
    files: unlessEmpty(files.map(({ filename, mediaType, path }) => ({ filename, mediaType, path }))),
    stages: unlessEmpty(
      answer
        .filter(isStagePart)
        .map((stage) => ({ role: stage.role, model: stage.name, content: wordsOf(stage) })),
    ),
    tools: unlessEmpty(
      answer
        .filter(isToolPart)
        .map(({ name, summary, input, state, output }) => ({ name, summary, input, state, output })),
    ),
  };
}

export type ExportedMessage = ReturnType<typeof toMessage>;

/** Each branch in one run, and a message always after the one that it follows. */
function depthFirst(tree: readonly TreeNode[]): string[] {
  const children = new Map<string | null, string[]>();
  for (const { id, parentId } of tree) if (!children.get(parentId)?.push(id)) children.set(parentId, [id]);
  const ordered: string[] = [];
  const waiting = children.get(null)?.toReversed() ?? [];
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    ordered.push(id);
    waiting.push(...(children.get(id)?.toReversed() ?? []));
  }
  return ordered;
}

/** Its messages are read only as they are asked for. */
export async function openForExport(scope: Scope, row: Conversation, redact: Redactor) {
  const tree = await readTree(scope, row.id);
  const active = new Set(pathTo(tree, row.headId).map(({ id }) => id));

  async function* messagesOf(ids: string[]): AsyncGenerator<ExportedMessage> {
    for (let at = 0; at < ids.length; at += ENTRIES_AT_ONCE) {
      const page = await readEntries(scope, row.id, ids.slice(at, at + ENTRIES_AT_ONCE));
      yield* page.map((entry) => redactJson(toMessage(entry), redact));
    }
  }
  const heading = {
    id: row.id,
    title: redact(row.title),
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
    private: row.private || undefined,
    outside: row.outside || undefined,
    pins: unlessEmpty(viewPins(row.pins).map(({ text }) => redact(text))),
  };
  const others = depthFirst(tree).filter((id) => !active.has(id));
  return { heading, messages: messagesOf([...active]), branches: others.length > 0 && messagesOf(others) };
}

export type ExportedConversation = Awaited<ReturnType<typeof openForExport>>;

export async function* allConversations(
  scope: Scope,
  redact: Redactor,
): AsyncGenerator<ExportedConversation> {
  for (let after: string | undefined = ""; after !== undefined; ) {
    const page = await listConversationsAfter(scope, after, CONVERSATIONS_AT_ONCE);
    for (const row of page) yield await openForExport(scope, row, redact);
    after = page.at(-1)?.id;
  }
}
