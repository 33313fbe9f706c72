import { listAnswersTo } from "@/db/stores/api-requests";
import { findOwnConversation } from "@/db/stores/conversations";
import { textOf } from "@/engine/turn/entry";
import type { UserRuntime } from "@/lib/runtime/caller";
import { asksForApproval } from "./approval-words";
import { type History, withoutBlanks } from "./history";

import type { Place } from "./place";

/** A conversation whose last answer is the one that the client was told, after the same history. */
export async function continuedPlace(user: UserRuntime, { previous }: History): Promise<Place | undefined> {
  if (!previous) return undefined;
  const told = withoutBlanks(previous.answer);
  const match = (await listAnswersTo(user, previous.digest)).find(({ conversationId, parts, outcome }) => {
    if (asksForApproval(previous.answer, conversationId)) return true;
    const stored = withoutBlanks(textOf(parts));
    // A client that went away, or whose stream failed, has heard only the start.
    return outcome === "stopped" || outcome === "failed"
      ? stored.startsWith(told)
      : outcome && stored === told;
  });
  return (
    match && {
      conversationId: match.conversationId,
      take: async (change) => (await findOwnConversation(change, match.conversationId))?.headId === match.id,
    }
  );
}
