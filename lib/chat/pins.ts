import { randomUUID } from "node:crypto";
import type { Change } from "@/db/scope";
import { readTree } from "@/db/stores/branches";
import { setPins } from "@/db/stores/conversations";
import { findEntry } from "@/db/stores/entries";
import { decision } from "@/engine/audit/decision";
import { AppError, notFound } from "@/engine/errors";
import { findRules } from "@/engine/pins/find-rules";
import {
  PINS_FULL,
  type Pin,
  type PinView,
  pinsOnBranch,
  viewPins,
  withoutPin,
  withPin,
} from "@/engine/pins/pins";
import type { Notice } from "@/engine/turn/chat-message";
import { textOf, type UserEntry } from "@/engine/turn/entry";
import { holdsOutside } from "@/engine/turn/outside-content";
import { pathTo } from "@/engine/turn/tree";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { requireConversation } from "./require-conversation";

const NOT_PINNED: Notice = {
  level: "hmmm",
  code: "pins_full",
  text: `Your rule was not pinned. ${PINS_FULL}`,
};

function auditPin(change: Change, action: string, conversationId: string, { id, text }: Pin): void {
  change.audit(decision(action, { conversationId, refs: [id], content: { text } }));
}

/** The conversation's pins with the rules that a new message sets. The caller stores them. */
export function pinRulesOf(
  change: Change,
  turn: { id: string; conversationId: string },
  message: UserEntry,
  before: Pin[],
): { pins: Pin[]; notices: Notice[] } {
  let pins = before;
  // Text that follows a first part is as likely to be a file that a client has inlined.
  const [typed] = message.parts.filter((part) => part.type === "text");
  for (const text of findRules(typed?.text ?? "").slice(0, 100)) {
    const pin = { id: randomUUID(), text, messageId: message.id, turnId: turn.id, active: true };
    const added = withPin(pins, pin);
    if (!added) return { pins, notices: [NOT_PINNED] };
    if (added !== pins) auditPin(change, "pin.added", turn.conversationId, pin);
    pins = added;
  }
  return { pins, notices: [] };
}

export async function listPins(user: UserRuntime, id: string): Promise<PinView[]> {
  return viewPins((await requireConversation(user, id)).pins);
}

async function wordsOf(change: Change, id: string, messageId: string) {
  const entry = await findEntry(change, id, messageId);
  if (!entry) throw notFound("message");
  if (entry.role !== "user" || holdsOutside(entry))
    throw new AppError("invalid", "Only your own messages can be pinned.");
  const text = textOf(entry.parts).trim();
  if (!text) throw new AppError("invalid", "That message has no words to pin.");
  return { text, messageId, turnId: entry.answerId ?? undefined };
}

/** Pins one of the user's messages whole, or a rule that holds on every branch. */
export function addPin(
  user: UserRuntime,
  id: string,
  source: { text: string } | { messageId: string },
): Promise<PinView[]> {
  return user.change(async (change) => {
    const { pins, headId } = await requireConversation(change, id);
    const words =
      "text" in source
        ? { text: (await resolveSlots(user.runtime, change)).redact(source.text) }
        : await wordsOf(change, id, source.messageId);
    const path = "messageId" in words ? pathTo(await readTree(change, id), headId) : [];
    const [pin] = pinsOnBranch([{ id: randomUUID(), ...words, active: true }], path);
    const added = pin && withPin(pins, pin);
    if (!added) throw new AppError("invalid", PINS_FULL);
    if (added !== pins) {
      setPins(change, id, added);
      auditPin(change, "pin.added", id, pin);
    }
    return viewPins(added);
  });
}

export function removePin(user: UserRuntime, id: string, pinId: string): Promise<PinView[]> {
  return user.change(async (change) => {
    const { pins } = await requireConversation(change, id);
    const pin = pins.find((each) => each.id === pinId);
    if (!pin) throw notFound("pinned rule");
    const left = withoutPin(pins, pin);
    setPins(change, id, left);
    auditPin(change, "pin.removed", id, pin);
    return viewPins(left);
  });
}
