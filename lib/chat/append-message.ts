import type { Change } from "@/db/scope";
import { type Conversation, insertConversation, moveHead, setPins } from "@/db/stores/conversations";
import { insertEntry } from "@/db/stores/entries";
import { decision } from "@/engine/audit/decision";
import { editorOf } from "@/engine/code/editor";
import { type Pin, pinsOnBranch } from "@/engine/pins/pins";
import { clipLine } from "@/engine/text/clip";
import type { Notice } from "@/engine/turn/chat-message";
import { textOf, type UserEntry } from "@/engine/turn/entry";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import { placeAnswer } from "@/lib/turns/transitions";
import type { Arrival } from "./arrival";
import type { Fork } from "./find-fork";
import { pinRulesOf } from "./pins";

interface Addition {
  /** Undefined for a conversation's first message. */
  conversation: Conversation | undefined;
  projectId: string | undefined;
  isPrivate: boolean;
  /** For a new conversation in Code mode. */
  repo?: string;
  arrival?: Pick<Arrival, "bridged" | "room">;
  fork: Fork | undefined;
  /** Undefined when an answer is regenerated. */
  message: UserEntry | undefined;
  turn: { id: string; conversationId: string };
  /** The turn begins now, and so has its place in the tree. */
  begins: boolean;
  /** A job wrote the message, so it sets no rules. */
  byJob?: boolean;
}

function firstWords({ parts }: UserEntry): string {
  const names = parts.flatMap((part) => (part.type === "file" ? part.filename : []));
  return clipLine(textOf(parts) || names.join(", "), TITLE_CHARS);
}

/** Grows the tree by a message and its answer, and makes that the active branch, with the pins that hold on it. */
export function appendMessage(
  change: Change,
  { conversation, projectId, isPrivate, repo, arrival, fork, message, turn, begins, byJob }: Addition,
): { pins: Pin[]; notices: Notice[] } {
  const id = turn.conversationId;
  // A conversation that was made in this commit may have no head yet.
  const parentId = (fork ? fork.path.at(-1)?.id : conversation?.headId) || null;
  const askedBy = message?.id ?? parentId;
  if (!askedBy) throw new Error("An answer needs a message to follow.");
  const headId = begins ? turn.id : askedBy;

  if (conversation) moveHead(change, id, headId, arrival?.bridged);
  else if (message)
    insertConversation(change, {
      id,
      headId,
      projectId,
      private: isPrivate,
      repo,
      spoke: arrival?.bridged,
      room: arrival?.room,
      title: firstWords(message),
    });
  if (message) {
    insertEntry(change, { ...message, conversationId: id, parentId, answerId: turn.id });
    change.audit({
      type: "turn",
      action: "message.accepted",
      actor: byJob ? "system" : "user",
      conversationId: id,
      refs: [turn.id, message.id],
      facts: fork && { edited: true },
      content: { text: textOf(message.parts), files: message.parts.filter(({ type }) => type === "file") },
    });
    if (editorOf([message])?.allowsNewSkill)
      change.audit(decision("skill.rule_overridden", { conversationId: id, refs: [turn.id, message.id] }));
  } else change.audit(decision("answer.regenerated", { conversationId: id, refs: [turn.id, askedBy] }));
  if (begins) placeAnswer(change, turn, askedBy);

  const stored = conversation?.pins ?? [];
  const onBranch = fork ? pinsOnBranch(stored, fork.path) : stored;
  const pinned =
    message && !byJob ? pinRulesOf(change, turn, message, onBranch) : { pins: onBranch, notices: [] };
  if (pinned.pins !== stored) setPins(change, id, pinned.pins);
  return pinned;
}
