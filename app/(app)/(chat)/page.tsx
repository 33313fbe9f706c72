import { ChatScreen } from "@/components/chat/chat-screen";
import { pageCaller } from "@/lib/http/page-caller";
import { chatScreenProps, projectOfPage } from "./page-data";

export default async function NewChatPage({
  searchParams,
}: {
  searchParams: Promise<{ project?: unknown }>;
}) {
  const caller = await pageCaller();
  const { project } = await searchParams;
  if (project !== undefined) await projectOfPage(caller, project);
  return <ChatScreen {...(await chatScreenProps(caller))} />;
}
