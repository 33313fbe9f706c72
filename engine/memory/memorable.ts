import { isBlocked, isHookPart } from "@/engine/hooks/amend-history";
import { type AnswerPart, allCallsOf, textOf, type UserEntry } from "@/engine/turn/entry";
import type { Memorable } from "@/engine/turn/finished-turn";
import { FORGET_FACT } from "./fact";

export interface Ended {
  /** Those that it answered, oldest first. Several may have piled up. */
  messages: readonly (UserEntry & { forgotten: boolean | null })[];
  /** The answer was taken out of memory before it got there. */
  forgotten: boolean | null;
  parts: readonly AnswerPart[];
  conversation: { private: boolean; marked: boolean };
}

/** A turn that asks for something to be forgotten has to name it, so nothing is kept of that turn either. */
export const asksToForget = (parts: readonly AnswerPart[]) =>
  allCallsOf(parts).some(({ name }) => name === FORGET_FACT);

export function memorableOf({ messages, parts, forgotten, conversation }: Ended): Memorable | undefined {
  const last = messages.at(-1);
  if (!last || conversation.private || asksToForget(parts)) return undefined;
  // An answer may repeat its message.
  if (forgotten || messages.some((message) => message.forgotten)) return undefined;
  // Memory is told to models, so words that a hook kept from one must stay out of it.
  const rewritten = isBlocked(parts)
    ? ""
    : parts.filter(isHookPart).findLast(({ message }) => message !== undefined)?.message;
  const earlier = rewritten === undefined ? messages.slice(0, -1) : [];
  return {
    request: rewritten ?? textOf(last.parts),
    messageId: last.id,
    earlier: earlier.map(({ id, parts }) => ({ messageId: id, text: textOf(parts) })),
    answer: textOf(parts.filter((part) => !("withheld" in part && part.withheld))),
    untrusted: conversation.marked,
  };
}
