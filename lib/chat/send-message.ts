import { randomUUID } from "node:crypto";
import type { Change, Scope } from "@/db/scope";
import { findConversation, markConversation } from "@/db/stores/conversations";
import { findEntry } from "@/db/stores/entries";
import { findProject } from "@/db/stores/projects";
import { insertTurn, listOpenTurns, type OpenTurn, updateTurn } from "@/db/stores/turns";
import { AppError, isAppError, notFound } from "@/engine/errors";
import { rulesInForce } from "@/engine/pins/pins";
import { refusalAloud } from "@/engine/resolver/in-room";
import type { Notice } from "@/engine/turn/chat-message";
import { textOf, type UserEntry } from "@/engine/turn/entry";
import { refuseIfSpent } from "@/lib/budget/refuse-if-spent";
import { readEditor, requireSameRepo } from "@/lib/code/read-editor";
import { changePrivacy } from "@/lib/memory/private";
import { requireKey } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { TurnRef } from "@/lib/turns/follow-turn";
import { reserveAhead } from "@/lib/turns/reserve-ahead";
import { stopTurns } from "@/lib/turns/stop-turns";
import { hasRoomToRun, type Lease, wake } from "@/lib/turns/transitions";
import { readTurnMaterial, type TurnMaterial } from "@/lib/turns/turn-material";
import { appendMessage } from "./append-message";
import type { Arrival } from "./arrival";
import type { ChatRequest } from "./chat-request";
import { findFork, mayFork } from "./find-fork";
import { requireOwnWords } from "./require-conversation";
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

const STILL_BUSY = "The agent is still at work in this conversation. Stop it, and try again.";
/** No entry has this id, so the history up to it is empty. */
const BEFORE_THE_FIRST = "";

/** Turns away what cannot be accepted. `resent` names the answer to a request that was seen before. */
async function inspect(user: UserRuntime, scope: Scope, request: ChatRequest) {
  const { id, slot, projectId } = request;
  const fork = mayFork(request) ? await findFork(user.runtime, scope, request) : undefined;
  if (fork && "resent" in fork) return { resent: fork.resent };
  const messageId = fork ? fork.editId : request.message?.id;
  const [conversation, seen, open, material, project] = await Promise.all([
    findConversation(scope, id),
    messageId ? findEntry(scope, id, messageId) : undefined,
    listOpenTurns(scope),
    readTurnMaterial(user.runtime, scope, id, fork && (fork.path.at(-1)?.id ?? BEFORE_THE_FIRST)),
    projectId ? findProject(scope, projectId) : undefined,
  ]);
  if (conversation === "taken") throw notFound("conversation");
  if (conversation) requireOwnWords(conversation);
  if (seen?.answerId) return { resent: seen.answerId };
  if (seen)
    throw new AppError("conflict", "That id belongs to an answer. Give the message an id of its own.");
  requireSameRepo(conversation, request.code?.repo);
  if (!conversation && projectId && !project) throw notFound("project");
  requireKey(material.slots, slot);
  refuseIfSpent({ ...material, askedSlot: slot || null });
  const here = open.filter(({ conversationId }) => conversationId === id);
  return { conversation, open, here, material, fork, messageId, project };
}

async function accept(
  user: UserRuntime,
  change: Change,
  request: ChatRequest,
  given: UserEntry["parts"],
  arrival: Arrival,
): Promise<Accepted> {
  const found = await inspect(user, change, request);
  if (found.resent !== undefined) return { turnId: found.resent };
  const { conversation, open, here, material, fork, messageId, project } = found;
  if (arrival.room && conversation && !conversation.room)
    throw new AppError("conflict", "That conversation is not held in a room, so it cannot go on in one.");
  if (fork && here.length > 0) throw new AppError("conflict", STILL_BUSY);
  if (conversation && request.private) await changePrivacy(change, conversation, true);

  const parts = [...given, ...(fork?.quotes ?? [])].map((part) =>
    part.type === "text" || part.type === "quote" ? { ...part, text: material.redact(part.text) } : part,
  );
  const message: UserEntry | undefined = messageId ? { id: messageId, role: "user", parts } : undefined;
  const queued = here.find(({ status }) => status === "queued");
  const begun = here.find(({ status }) => status !== "queued");
  const begins = here.length === 0 && hasRoomToRun(open);
  const ref = { id: queued?.id ?? fork?.turnId ?? randomUUID(), conversationId: request.id };
  const pinned = appendMessage(change, {
    conversation,
    projectId: project?.id,
    isPrivate: request.private === true,
    repo: request.code?.repo,
    arrival,
    fork,
    message,
    turn: ref,
    begins,
  });
  if (arrival.quote) markConversation(change, request.id);

  const mended = message && request.message?.parts.some((part) => part.type === "text" && part.mended);
  const notices = [
    ...(mended ? [MENDED] : []),
    ...(textOf(parts) === textOf(given) ? [] : [REDACTED]),
    ...pinned.notices,
  ];
  const turn = { ...ref, slot: request.slot || null, surface: arrival.surface ?? null, notices };

  // Messages that pile up behind a turn get one answer between them.
  if (queued)
    updateTurn(change, turn.id, {
      slot: turn.slot,
      surface: turn.surface,
      notices: [...queued.notices, ...notices],
      stopRequested: null,
    });
  else insertTurn(change, { ...turn, status: begins ? "running" : "queued", fence: begins ? 1 : 0 });
  const steers = (request.whenBusy ?? material.settings.whenBusy) === "steer" ? begun : undefined;
  if (steers) updateTurn(change, steers.id, { steered: true });
  if (steers?.status === "waiting") wake(change, steers.id);
  arrival.accepted?.(change, ref);
  if (!begins) return { turnId: turn.id, steers };

  const lease = { ...turn, userId: user.userId, fence: 1, takeovers: 0, stopRequested: null, steered: false };
  const history = message ? [...material.history, message] : material.history;
  const brief = {
    ...material.brief,
    ...(conversation ? {} : { project, repo: request.code?.repo, room: arrival.room }),
    pins: rulesInForce(pinned.pins),
  };
  const ready = { ...material, history, brief };
  // A process that is shutting down leaves the turn to another, which would take the hold for a call that was made.
  const ahead = user.runtime.turns.isClosing() ? {} : await reserveAhead(change, lease, ready);
  return { turnId: turn.id, begin: { lease, material: { ...ready, ...ahead } } };
}

/**
 * Stores a message once, or an edit or the wish for another answer, and sets its turn going. The turn is
 * the server's from then on.
 * `prepare` runs first in the same commit, so what it stores is not kept if the message is turned away.
 */
export async function sendMessage(
  user: UserRuntime,
  asked: ChatRequest,
  prepare?: (change: Change) => Promise<void>,
  arrival: Arrival = {},
): Promise<TurnRef> {
  let { message } = asked;
  if (message) checkMessageSize(message);
  const editor = await readEditor(user, asked);
  const request = editor ? { ...asked, code: { repo: editor.repo } } : asked;
  const ref = (id: string) => ({ id, conversationId: request.id });
  const refuse = (error: unknown): never => {
    throw arrival.room && isAppError(error) ? refusalAloud(error) : error;
  };
  // Files are stored and turns stopped outside the change, so what it would turn away is turned away first.
  let replaced: OpenTurn[] = [];
  if (mayFork(request) || message?.parts.some(({ type }) => type === "file")) {
    const found = await user.change((change) => inspect(user, change, request)).catch(refuse);
    if (found.resent !== undefined) return ref(found.resent);
    if (found.fork) replaced = found.here;
    if (!found.messageId) message = undefined;
  }
  const added = [editor?.part, arrival.quote].filter((part) => part !== undefined);
  const parts = message ? [...(await toUserParts(user, message)), ...added] : [];
  if (replaced.length > 0) await stopTurns(user, "user", (turn) => replaced.some(({ id }) => id === turn.id));

  const { turnId, begin, steers } = await user.change(async (change) => {
    if (prepare) await prepare(change);
    return accept(user, change, request, parts, arrival).catch(refuse);
  });
  const { turns } = user.runtime;
  if (begin) turns.run(begin.lease, begin.material);
  if (steers) turns.running(steers.id)?.update({ steered: true });
  if (steers?.status === "waiting") await turns.dispatch(user.userId);
  return ref(turnId);
}
