import { notFound } from "next/navigation";
import { ChatScreen } from "@/components/chat/chat-screen";
import { MESSAGES_PER_PAGE } from "@/components/chat/page-sizes";
import { isAppError } from "@/engine/errors";
import { readConversation } from "@/lib/chat/conversations";
import { conversationId } from "@/lib/chat/schemas";
import { pageCaller } from "@/lib/http/page-caller";
import { listProviders } from "@/lib/providers/catalog";
import { listSlots } from "@/lib/providers/slots";

export default async function ConversationPage({ params }: { params: Promise<{ id: string }> }) {
  const caller = await pageCaller();
  const id = conversationId.safeParse((await params).id.replaceAll("%3A", ":")).data ?? notFound();
  const [conversation, slots] = await Promise.all([
    readConversation(caller, id, { limit: MESSAGES_PER_PAGE }).catch((error: unknown) => {
      if (isAppError(error) && error.code === "not_found") notFound();
      throw error;
    }),
    listSlots(caller),
  ]);
  return (
    <ChatScreen userId={caller.userId} slots={slots} providers={listProviders()} stored={conversation} />
  );
}
