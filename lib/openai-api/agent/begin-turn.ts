import type { Scope } from "@/db/scope";
import { findByIdempotencyKey, insertApiRequest } from "@/db/stores/api-requests";
import { setClientInstructions } from "@/db/stores/conversations";
import { AppError } from "@/engine/errors";
import { LIMITS } from "@/engine/limits";
import { sendMessage } from "@/lib/chat/send-message";
import { checkMessageSize } from "@/lib/chat/user-parts";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { sha256 } from "@/lib/secrets/digest";
import type { TurnRef } from "@/lib/turns/follow-turn";
import { continuedPlace } from "./continued-place";
import type { History } from "./history";
import { newPlace } from "./new-place";
import { toIncoming } from "./place";

/** Another request took the conversation or the key between choosing and committing. */
class Overtaken extends Error {}

async function turnOfKey(
  scope: Scope,
  key: string | undefined,
  requestDigest: string,
): Promise<TurnRef | undefined> {
  const found = key ? await findByIdempotencyKey(scope, key) : undefined;
  if (!found?.answerId) return undefined;
  if (found.requestDigest !== requestDigest)
    throw new AppError(
      "conflict",
      "That Idempotency-Key was used for other messages. Give each request its own.",
    );
  return { id: found.answerId, conversationId: found.conversationId };
}

/** Sends a client's last message as a turn: of the conversation that its history is, or else of a new one. */
export async function beginTurn(
  user: UserRuntime,
  history: History,
  idempotencyKey?: string,
): Promise<TurnRef> {
  const { instructions, digest: historyDigest } = history;
  const message = toIncoming(history.asked);
  checkMessageSize(message);
  if (instructions.length > LIMITS.messageChars) {
    const limit = LIMITS.messageChars.toLocaleString("en");
    throw new AppError("too_large", `The system messages may hold ${limit} characters together.`);
  }
  const requestDigest = sha256(historyDigest + instructions);

  for (let first = true; ; first = false) {
    const [repeated, continued, { redact }] = await Promise.all([
      turnOfKey(user, idempotencyKey, requestDigest),
      first ? continuedPlace(user, history) : undefined,
      resolveSlots(user.runtime, user),
    ]);
    if (repeated) return repeated;
    const { conversationId, take } = continued ?? (await newPlace(user, history, redact));
    try {
      return await sendMessage(user, { id: conversationId, message, whenBusy: "steer" }, async (change) => {
        if ((await turnOfKey(change, idempotencyKey, requestDigest)) || !(await take(change)))
          throw new Overtaken();
        setClientInstructions(change, conversationId, redact(instructions));
        const digests = { historyDigest, requestDigest };
        insertApiRequest(change, { conversationId, messageId: message.id, idempotencyKey, ...digests });
      });
    } catch (error) {
      if (!(error instanceof Overtaken)) throw error;
    }
  }
}
