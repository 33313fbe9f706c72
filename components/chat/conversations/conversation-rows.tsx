import { Ellipsis, EyeOff, Users } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useState, useTransition } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SURFACE_NAMES } from "@/engine/surfaces/surface";
import type { ConversationSummary } from "@/engine/turn/chat-message";
import { ConversationMenu } from "./conversation-menu";

interface RowsProps {
  items: ConversationSummary[];
  /** Undefined once there are no older ones. */
  loadMore: (() => Promise<void>) | undefined;
  onPick?(): void;
  onMenuClosed?(): void;
}

export function ConversationRows({ items, loadMore, onPick, onMenuClosed }: RowsProps) {
  const pathname = usePathname();
  const [menuFor, setMenuFor] = useState<ConversationSummary>();
  const [loading, startLoading] = useTransition();

  function closeMenu() {
    setMenuFor(undefined);
    onMenuClosed?.();
  }

  return (
    <>
      <ul>
        {items.map((item) => {
          const current = pathname === `/c/${item.id}`;
          return (
            <li
              key={item.id}
              className={cn("group flex rounded-xl hover:bg-muted/60", current && "bg-muted hover:bg-muted")}
            >
              <Link
                href={`/c/${item.id}`}
                prefetch={false}
                onClick={onPick}
                aria-current={current ? "page" : undefined}
                className="-outline-offset-2 flex min-h-11 min-w-0 flex-1 items-center gap-2 rounded-xl pl-3 text-[0.9375rem] lg:text-sm"
              >
                <span dir="auto" className="flex-1 truncate text-left">
                  {item.title}
                </span>
                {item.room && (
                  <Users
                    role="img"
                    aria-label={`In a ${SURFACE_NAMES[item.room.surface]} group`}
                    className="size-4 shrink-0 text-muted-foreground"
                  />
                )}
                {item.private && (
                  <EyeOff role="img" aria-label="Private" className="size-4 text-muted-foreground" />
                )}
                {item.status === "running" && <Badge variant="success">Running</Badge>}
                {item.status === "waiting" && <Badge variant="warning">Waiting</Badge>}
              </Link>
              <Button
                variant="ghost"
                size="icon"
                aria-label={`Options for ${item.title}`}
                onClick={() => setMenuFor(item)}
                className="-outline-offset-2 pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100"
              >
                <Ellipsis />
              </Button>
            </li>
          );
        })}
      </ul>
      {loadMore && (
        <Button
          variant="ghost"
          size="sm"
          className="w-full"
          pending={loading}
          onClick={() => startLoading(loadMore)}
        >
          Show older
        </Button>
      )}
      {menuFor && <ConversationMenu conversation={menuFor} onClose={closeMenu} />}
    </>
  );
}
