import type { Change } from "@/db/scope";
import { type Conversation, setPrivate } from "@/db/stores/conversations";
import { markForgotten } from "@/db/stores/entries";
import { decision } from "@/engine/audit/decision";
import { requireConversation } from "@/lib/chat/require-conversation";
import { changeEngine } from "@/lib/digest/change-engine";
import type { UserRuntime } from "@/lib/runtime/caller";
import { forgetAll } from "./forgetters";

/** Making a conversation private forgets all that was remembered of it. The other way round holds for later turns only. */
export async function changePrivacy(
  change: Change,
  { id, ...was }: Conversation,
  isPrivate: boolean,
): Promise<void> {
  if (was.private === isPrivate) return;
  if (isPrivate) await forgetAll(change, [{ conversationId: id }]);
  else markForgotten(change, id);
  setPrivate(change, id, isPrivate);
  change.audit(decision("conversation.privacy_set", { conversationId: id, facts: { private: isPrivate } }));
}

export const setPrivacy = (user: UserRuntime, id: string, isPrivate: boolean) =>
  changeEngine(user, async (change) =>
    changePrivacy(change, await requireConversation(change, id), isPrivate),
  );
