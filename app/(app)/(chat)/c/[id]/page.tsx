import { notFound, redirect } from "next/navigation";
import { MESSAGES_PER_PAGE } from "@/components/chat/page-sizes";
import { StoredChatScreen } from "@/components/chat/stored-chat-screen";
import { conversationHref } from "@/components/code/links";
import { readConversation } from "@/lib/chat/conversations";
import { conversationId } from "@/lib/chat/schemas";
import { pageCaller } from "@/lib/http/page-caller";
import { chatScreenProps, decodeId, showNotFound } from "../../page-data";

export default async function ConversationPage({ params }: { params: Promise<{ id: string }> }) {
  const caller = await pageCaller();
  const id = conversationId.safeParse(decodeId((await params).id)).data ?? notFound();
  const [conversation, props] = await Promise.all([
    readConversation(caller, id, { limit: MESSAGES_PER_PAGE }).catch(showNotFound),
    chatScreenProps(caller),
  ]);
  if (conversation.repo) redirect(conversationHref(conversation.repo, id));
  return <StoredChatScreen {...props} stored={conversation} />;
}
