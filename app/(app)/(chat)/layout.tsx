import type { ReactNode } from "react";
import { ConversationSidebar } from "@/components/chat/conversations/conversation-sidebar";
import { ConversationsProvider } from "@/components/chat/conversations/conversations";
import { CONVERSATIONS_PER_PAGE } from "@/components/chat/page-sizes";
import { listConversations } from "@/lib/chat/conversations";
import { pageCaller } from "@/lib/http/page-caller";
import { listProjects } from "@/lib/projects/projects";
import { listLinks } from "@/lib/surfaces/accounts/links";

export default async function ChatLayout({ children }: { children: ReactNode }) {
  const caller = await pageCaller();
  const [conversations, projects, links] = await Promise.all([
    listConversations(caller, { limit: CONVERSATIONS_PER_PAGE }),
    listProjects(caller),
    listLinks(caller),
  ]);
  return (
    <ConversationsProvider
      userId={caller.userId}
      initial={conversations}
      projects={projects}
      linked={links.length > 0}
    >
      <div className="flex min-h-0 flex-1">
        <ConversationSidebar />
        {children}
      </div>
    </ConversationsProvider>
  );
}
