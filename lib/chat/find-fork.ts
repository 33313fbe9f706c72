import { randomUUID } from "node:crypto";
import type { Scope } from "@/db/scope";
import { readTree } from "@/db/stores/branches";
import { findOwnConversation } from "@/db/stores/conversations";
import { findEntry } from "@/db/stores/entries";
import { findTurn } from "@/db/stores/turns";
import { AppError, notFound } from "@/engine/errors";
import type { QuotePart } from "@/engine/turn/entry";
import { pathTo, type TreeNode } from "@/engine/turn/tree";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { Runtime } from "@/lib/runtime/runtime";
import { sha256 } from "@/lib/secrets/digest";
import type { ChatRequest } from "./chat-request";
import { isSameMessage } from "./user-parts";

/** Where an edit or a regeneration leaves the tree. */
export interface Fork {
  /** What the new branch keeps, oldest first. */
  path: TreeNode[];
  /** The id that the edited message is stored under. Without one, the path's last message is answered again. */
  editId?: string;
  /** What the edited message quoted, which no client can send again. */
  quotes?: QuotePart[];
  turnId: string;
}

export const mayFork = ({ trigger, messageId }: ChatRequest) =>
  trigger === "regenerate-message" || Boolean(messageId);

/** Turn ids are shared by all users, so a client's own id cannot be one. */
const turnIdFor = ({ id, requestId }: ChatRequest) =>
  requestId ? sha256(`${id} ${requestId}`).slice(0, 32) : randomUUID();

/** An imported answer may follow another answer, or nothing. */
function questionOf(tree: TreeNode[], answer: TreeNode): string {
  const question = pathTo(tree, answer.parentId).findLast(({ role }) => role === "user");
  if (!question)
    throw new AppError("conflict", "No message of yours comes before it, so it cannot be answered again.");
  return question.id;
}

/** Undefined if the request is only a new message; `resent` names the answer if it was seen before. */
export async function findFork(
  runtime: Runtime,
  scope: Scope,
  request: ChatRequest,
): Promise<Fork | { resent: string } | undefined> {
  const { id, message } = request;
  const regenerates = request.trigger === "regenerate-message";
  const turnId = turnIdFor(request);
  const [conversation, tree, open, { redact }] = await Promise.all([
    findOwnConversation(scope, id),
    readTree(scope, id),
    findTurn(scope, turnId),
    resolveSlots(runtime, scope),
  ]);
  const find = (wanted: string | null | undefined) => tree.find((node) => node.id === wanted);
  if (open || find(turnId)) return { resent: turnId };
  const active = pathTo(tree, conversation?.headId ?? null);
  const after = (parentId: string | null, editId?: string) => ({
    path: pathTo(tree, parentId),
    editId,
    turnId,
  });

  const named = request.messageId ?? message?.id;
  const target = named ? find(named) : active.findLast(({ role }) => role === "user");
  if (!target) {
    // `useChat` retries a message that was turned away by naming it.
    if (message && named === message.id) return undefined;
    throw notFound(conversation ? "message" : "conversation");
  }
  if (target.role === "assistant") {
    if (regenerates) return after(questionOf(tree, target));
    throw new AppError("conflict", "That id belongs to an answer. Only your own messages can be edited.");
  }
  if (!message || (regenerates && message.id !== target.id)) return after(target.id);
  const edited = await findEntry(scope, id, target.id);
  const quotes = edited?.parts.filter((part) => part.type === "quote");
  if (message.id !== target.id) return { ...after(target.parentId, message.id), quotes };

  // `useChat` keeps a message's id through its edits, so the id means whichever version is on the active branch.
  const version =
    active.find(({ parentId, role }) => parentId === target.parentId && role === "user") ?? target;
  const stored = await findEntry(scope, id, version.id);
  if (stored?.role === "user" && isSameMessage(message, stored.parts, redact)) {
    if (regenerates) return after(version.id);
    const movedOn = active.findLast(({ role }) => role === "user") !== version;
    if (stored.answerId && !movedOn) return { resent: stored.answerId };
  }
  return { ...after(target.parentId, randomUUID()), quotes };
}
