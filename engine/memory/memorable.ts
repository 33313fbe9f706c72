import { isBlocked, isHookPart } from "@/engine/hooks/amend-history";
import { type AnswerPart, allCallsOf, textOf, type UserEntry } from "@/engine/turn/entry";
import type { Memorable } from "@/engine/turn/finished-turn";

/** A turn that asks for something to be forgotten has to name it. */
export const FORGET_FACT = "forget_fact";

interface Ended {
  message: UserEntry;
  parts: readonly AnswerPart[];
  conversation: { private: boolean; marked: boolean };
}

/** Memory is told to models, so words that a hook kept from one must stay out of it. */
function requestAsRead({ message, parts }: Ended): string {
  if (isBlocked(parts)) return "";
  const rewrite = parts.filter(isHookPart).findLast((part) => part.message !== undefined);
  return rewrite?.message ?? textOf(message.parts);
}

export function memorableOf(ended: Ended): Memorable | undefined {
  const { message, parts, conversation } = ended;
  if (conversation.private || allCallsOf(parts).some(({ name }) => name === FORGET_FACT)) return undefined;
  return {
    request: requestAsRead(ended),
    messageId: message.id,
    answer: textOf(parts.filter((part) => !("withheld" in part && part.withheld))),
    untrusted: conversation.marked,
  };
}
