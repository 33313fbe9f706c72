import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { type Conversation, findConversation, insertConversation, moveHead } from "@/db/stores/conversations";
import { findEntry, insertEntry } from "@/db/stores/entries";
import { insertTurn, listOpenTurns, type OpenTurn, updateTurn } from "@/db/stores/turns";
import { AppError, notFound } from "@/engine/errors";
import { refusalOf } from "@/engine/model/standing";
import { clipLine } from "@/engine/text/clip";
import type { Notice } from "@/engine/turn/chat-message";
import { textOf, type UserEntry } from "@/engine/turn/entry";
import { openModel } from "@/lib/providers/open-model";
import { chooseSlot } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import type { TurnRef } from "@/lib/turns/follow-turn";
import { TITLE_CHARS } from "@/lib/turns/name-conversation";
import { hasRoomToRun, type Lease, placeAnswer, wake } from "@/lib/turns/transitions";
import { readTurnMaterial, type TurnMaterial } from "@/lib/turns/turn-material";
import type { ChatRequest } from "./chat-request";
import { checkMessageSize, toUserParts } from "./user-parts";

const MENDED: Notice = {
  level: "hmmm",
  code: "text_mended",
  text: "Your message held a NUL byte or half of a character, shown now as �. Send that part again if it mattered.",
};
const REDACTED: Notice = {
  level: "hmmm",
  code: "secret_removed",
  text: "Your message held one of a0p's keys or tokens. It was removed before the message was stored or sent.",
};

interface Accepted {
  turnId: string;
  /** Set when the turn can begin in this process, now. */
  begin?: { lease: Lease; material: TurnMaterial };
  /** The turn that this message takes over from. */
  steers?: OpenTurn;
}

/** Turns away what cannot be accepted. `resent` names the answer to a message that was seen before. */
async function inspect(user: UserRuntime, scope: Scope, { id, message, slot }: ChatRequest) {
  const [conversation, seen, open, material] = await Promise.all([
    findConversation(scope, id),
    findEntry(scope, id, message.id),
    listOpenTurns(scope),
    readTurnMaterial(user.runtime, scope, id),
  ]);
  if (conversation === "taken") throw notFound("conversation");
  if (seen?.answerId) return { resent: seen.answerId };
  if (seen)
    throw new AppError("conflict", "That id belongs to an answer. Give the message an id of its own.");
  const chosen = chooseSlot(material.slots, slot ?? undefined);
  const refusal = refusalOf(material, await openModel(user.runtime, chosen.slot), systemClock.today());
  if (refusal) throw refusal;
  return { conversation, open, material, chosen };
}

function append(
  change: Change,
  id: string,
  conversation: Conversation | undefined,
  message: UserEntry,
  turn: { id: string; begins: boolean },
) {
  const headId = turn.begins ? turn.id : message.id;
  if (conversation) moveHead(change, id, headId);
  else {
    const words =
      textOf(message.parts) ||
      message.parts.flatMap((part) => (part.type === "file" ? part.filename : [])).join(", ");
    insertConversation(change, { id, headId, title: clipLine(words, TITLE_CHARS) });
  }
  insertEntry(change, {
    ...message,
    conversationId: id,
    parentId: conversation?.headId ?? null,
    answerId: turn.id,
  });
  if (turn.begins) placeAnswer(change, { id: turn.id, conversationId: id }, message.id);
  change.audit({
    type: "turn",
    action: "message.accepted",
    actor: "user",
    conversationId: id,
    refs: [turn.id, message.id],
    content: { text: textOf(message.parts), files: message.parts.filter(({ type }) => type === "file") },
  });
}

async function accept(
  user: UserRuntime,
  change: Change,
  request: ChatRequest,
  given: UserEntry["parts"],
): Promise<Accepted> {
  const found = await inspect(user, change, request);
  if (found.resent !== undefined) return { turnId: found.resent };
  const { conversation, open, material, chosen } = found;

  const parts = given.map((part) =>
    part.type === "text" ? { ...part, text: material.redact(part.text) } : part,
  );
  const message: UserEntry = { id: request.message.id, role: "user", parts };
  const notices = [
    ...(request.message.parts.some((part) => part.type === "text" && part.mended) ? [MENDED] : []),
    ...(textOf(parts) === textOf(given) ? [] : [REDACTED]),
    ...(chosen.notice ? [chosen.notice] : []),
  ];

  const here = open.filter(({ conversationId }) => conversationId === request.id);
  const queued = here.find(({ status }) => status === "queued");
  const begun = here.find(({ status }) => status !== "queued");
  const begins = here.length === 0 && hasRoomToRun(open);
  const turn = {
    id: queued?.id ?? randomUUID(),
    conversationId: request.id,
    slot: chosen.slot.slot,
    notices,
  };
  append(change, request.id, conversation, message, { id: turn.id, begins });

  // Messages that pile up behind a turn get one answer between them.
  if (queued)
    updateTurn(change, turn.id, {
      slot: turn.slot,
      notices: [...queued.notices, ...notices],
      stopRequested: null,
    });
  else insertTurn(change, { ...turn, status: begins ? "running" : "queued", fence: begins ? 1 : 0 });
  if (begun) updateTurn(change, begun.id, { steered: true });
  if (begun?.status === "waiting") wake(change, begun.id);
  if (!begins) return { turnId: turn.id, steers: begun };

  const lease = { ...turn, userId: user.userId, fence: 1, takeovers: 0, stopRequested: null, steered: false };
  return {
    turnId: turn.id,
    begin: { lease, material: { ...material, history: [...material.history, message] } },
  };
}

/**
 * Stores a message once and sets its turn going. The turn is the server's from then on.
 * `prepare` runs first in the same commit, so what it stores is not kept if the message is turned away.
 */
export async function sendMessage(
  user: UserRuntime,
  request: ChatRequest,
  prepare?: (change: Change) => Promise<void>,
): Promise<TurnRef> {
  checkMessageSize(request.message);
  const ref = (id: string) => ({ id, conversationId: request.id });
  // Files are stored outside the change, so a message that it would turn away is turned away first.
  if (request.message.parts.some(({ type }) => type === "file")) {
    const { resent } = await inspect(user, user, request);
    if (resent) return ref(resent);
  }
  const parts = await toUserParts(user, request.message);

  const { turnId, begin, steers } = await user.change(async (change) => {
    if (prepare) await prepare(change);
    return accept(user, change, request, parts);
  });
  const { turns } = user.runtime;
  if (begin) turns.run(begin.lease, begin.material);
  if (steers) turns.running(steers.id)?.update({ steered: true });
  if (steers?.status === "waiting") await turns.dispatch(user.userId);
  return ref(turnId);
}
