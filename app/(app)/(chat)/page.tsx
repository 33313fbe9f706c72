import { ChatScreen } from "@/components/chat/chat-screen";
import { pageCaller } from "@/lib/http/page-caller";
import { listProviders } from "@/lib/providers/catalog";
import { listSlots } from "@/lib/providers/slots";

export default async function NewChatPage() {
  const caller = await pageCaller();
  return <ChatScreen userId={caller.userId} slots={await listSlots(caller)} providers={listProviders()} />;
}
