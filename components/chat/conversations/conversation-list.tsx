import { MessagesSquare } from "lucide-react";
import Link from "next/link";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ConversationRows } from "./conversation-rows";
import { useConversations } from "./conversations";
import { PLACES } from "./places";

export function ConversationList({ onPick }: { onPick?(): void }) {
  const { items, hasMore, loadMore } = useConversations();
  return (
    <>
      {PLACES.map(({ href, Icon, label }) => (
        <Button
          key={href}
          asChild
          variant="ghost"
          size="sm"
          className="-outline-offset-2 w-full justify-start text-foreground max-lg:text-[0.9375rem]"
        >
          <Link href={href} prefetch={false} onClick={onPick}>
            <Icon />
            {label}
          </Link>
        </Button>
      ))}
      <hr className="mx-3 my-1.5" />
      {items.length === 0 ? (
        <EmptyState
          icon={MessagesSquare}
          title="No conversations yet"
          description="Send a message, and it will be kept here."
        />
      ) : (
        <ConversationRows items={items} loadMore={hasMore ? loadMore : undefined} onPick={onPick} />
      )}
    </>
  );
}
