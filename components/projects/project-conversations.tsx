"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { listConversationsAction } from "@/app/(app)/(chat)/actions";
import { useAction } from "@/components/browser/use-action";
import { ConversationRows } from "@/components/chat/conversations/conversation-rows";
import { CONVERSATIONS_PER_PAGE } from "@/components/chat/page-sizes";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import type { ConversationSummary } from "@/engine/turn/chat-message";

export function ProjectConversations({
  projectId,
  newest,
}: {
  projectId: string;
  newest: ConversationSummary[];
}) {
  const router = useRouter();
  const { run } = useAction();
  // Older pages follow on from one reading of the newest, and go with it.
  const [older, setOlder] = useState({ after: newest, pages: [] as ConversationSummary[][] });
  const pages = [newest, ...(older.after === newest ? older.pages : [])];
  const items = pages.flat();
  const loadMore = () =>
    run(listConversationsAction({ projectId, before: items.at(-1)?.cursor }), (page) =>
      setOlder({ after: newest, pages: [...pages.slice(1), page] }),
    );

  return (
    <Card className="p-1">
      {items.length === 0 ? (
        <EmptyState
          title="No conversations here yet"
          description="Start one above, or move one in from its ⋯ menu."
        />
      ) : (
        <ConversationRows
          items={items}
          loadMore={pages.at(-1)?.length === CONVERSATIONS_PER_PAGE ? loadMore : undefined}
          onMenuClosed={router.refresh}
        />
      )}
    </Card>
  );
}
